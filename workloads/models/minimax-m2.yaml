description: MiniMax-M2 and M2.5, 230B with 10B active, in fp8
model:
  source: MiniMax's config.json for M2.5
  layers: 62
  hidden: 3072
  heads: 48
  kv_heads: 8
  ffn: 1536
  vocab: 200064
  context: 196608
  head_dim: 128
  qk_norm: true
  experts: 256
  top_k: 8
  prediction: {layers: 3}
  weight_dtype: fp8
