description: Mixtral 8x22B
model:
  source: Mistral AI's config.json
  layers: 56
  hidden: 6144
  heads: 48
  kv_heads: 8
  ffn: 16384
  vocab: 32768
  context: 65536
  experts: 8
  top_k: 2
