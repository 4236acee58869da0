description: Qwen3 8B
model:
  source: Qwen's config.json
  layers: 36
  hidden: 4096
  heads: 32
  kv_heads: 8
  ffn: 12288
  vocab: 151936
  context: 40960
  head_dim: 128
  qk_norm: true
