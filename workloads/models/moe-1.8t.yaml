description: An assumed mixture of experts of 1.8 T parameters
model:
  source: assumed; no such shape is published
  layers: 120
  hidden: 10752
  heads: 84
  kv_heads: 12
  ffn: 43008
  vocab: 100352
  mlp: gelu
  experts: 16
  top_k: 2
