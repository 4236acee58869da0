description: Llama 3.2 1B
model:
  source: Meta's config.json
  layers: 16
  hidden: 2048
  heads: 32
  kv_heads: 8
  ffn: 8192
  vocab: 128256
  context: 131072
  tied_embeddings: true
