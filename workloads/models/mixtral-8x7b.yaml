description: Mixtral 8x7B
model:
  source: Mistral AI's config.json
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 8
  ffn: 14336
  vocab: 32000
  context: 32768
  experts: 8
  top_k: 2
