description: Qwen3 30B, 3B active
model:
  source: Qwen's config.json
  layers: 48
  hidden: 2048
  heads: 32
  kv_heads: 4
  ffn: 6144
  vocab: 151936
  context: 40960
  head_dim: 128
  qk_norm: true
  experts: 128
  top_k: 8
  expert_ffn: 768
