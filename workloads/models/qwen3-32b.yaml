description: Qwen3 32B
model:
  source: Qwen's config.json
  layers: 64
  hidden: 5120
  heads: 64
  kv_heads: 8
  ffn: 25600
  vocab: 151936
  context: 40960
  head_dim: 128
  qk_norm: true
