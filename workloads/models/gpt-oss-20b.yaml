description: gpt-oss 20B, with MXFP4 experts
model:
  source: OpenAI's config.json
  layers: 24
  hidden: 2880
  heads: 64
  kv_heads: 8
  ffn: 2880
  vocab: 201088
  context: 131072
  head_dim: 64
  bias: true
  window: 128
  mixers: [window, attention]
  experts: 32
  top_k: 4
  weight_dtype: mxfp4
  only_experts_quantised: true
