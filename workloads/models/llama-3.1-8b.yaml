description: Llama 3.1 8B
model:
  source: Meta's config.json
  layers: 32
  hidden: 4096
  heads: 32
  kv_heads: 8
  ffn: 14336
  vocab: 128256
  context: 131072
