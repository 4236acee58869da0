description: Llama 2 7B
model:
  source: Meta's config.json
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 32
  ffn: 11008
  vocab: 32000
  context: 4096
