description: Qwen3 235B, 22B active
model:
  source: Qwen's config.json
  layers: 94
  hidden: 4096
  heads: 64
  kv_heads: 4
  ffn: 12288
  vocab: 151936
  context: 40960
  head_dim: 128
  qk_norm: true
  experts: 128
  top_k: 8
  expert_ffn: 1536
