description: Llama 3.2 3B
model:
  source: Meta's config.json (unverified)
  layers: 28
  hidden: 3072
  heads: 24
  kv_heads: 8
  ffn: 8192
  vocab: 128256
  context: 131072
  tied_embeddings: true
