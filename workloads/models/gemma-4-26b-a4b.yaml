description: Gemma 4 26B, 4B active, with a vision tower
extends: gemma-4
model:
  name: gemma-4-26b-a4b
  source: Google's config.json
  layers: 30
  hidden: 2816
  heads: 16
  kv_heads: 8
  ffn: 2112
  experts: 128
  top_k: 8
  expert_ffn: 704
  shared_ffn: 2112
  by_layer: {kv_heads: [auto*5, 2]}
  vision: {projector: 1152x2816/9}
