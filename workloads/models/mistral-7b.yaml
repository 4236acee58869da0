description: Mistral 7B v0.1, with its sliding window
model:
  source: Mistral AI's config.json
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 8
  ffn: 14336
  vocab: 32000
  context: 32768
  window: 4096
