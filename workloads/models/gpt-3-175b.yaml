description: GPT-3 175B, with Megatron's padded vocabulary
model:
  source: Brown et al., arXiv 2005.14165
  layers: 96
  hidden: 12288
  heads: 96
  vocab: 51200
  positions: 2048
  mlp: gelu
  norm: layernorm
  bias: true
  rope: false
  tied_embeddings: true
