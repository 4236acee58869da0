description: BERT-large, with its masked-language head
model:
  source: Devlin et al., arXiv 1810.04805
  architecture: encoder
  layers: 24
  hidden: 1024
  heads: 16
  vocab: 30522
  positions: 512
  context: 512
  head_transform: true
  mlp: gelu
  norm: layernorm
  bias: true
  rope: false
  tied_embeddings: true
