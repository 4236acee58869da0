description: Llama 2 70B
model:
  source: Meta's config.json
  layers: 80
  hidden: 8192
  heads: 64
  kv_heads: 8
  ffn: 28672
  vocab: 32000
  context: 4096
