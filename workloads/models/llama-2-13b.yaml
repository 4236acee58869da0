description: Llama 2 13B
model:
  source: Meta's config.json
  layers: 40
  hidden: 5120
  heads: 40
  kv_heads: 40
  ffn: 13824
  vocab: 32000
  context: 4096
