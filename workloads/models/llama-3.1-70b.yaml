description: Llama 3.1 70B
model:
  source: Meta's config.json
  layers: 80
  hidden: 8192
  heads: 64
  kv_heads: 8
  ffn: 28672
  vocab: 128256
  context: 131072
