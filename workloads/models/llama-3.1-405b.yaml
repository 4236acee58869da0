description: Llama 3.1 405B
model:
  source: Meta's config.json
  layers: 126
  hidden: 16384
  heads: 128
  kv_heads: 8
  ffn: 53248
  vocab: 128256
  context: 131072
