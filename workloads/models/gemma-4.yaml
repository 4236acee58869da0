description: Gemma 4 31B, with a vision tower
model:
  source: The shape in the config.json of NVIDIA's NVFP4 copy
  layers: 60
  hidden: 5376
  heads: 32
  kv_heads: 16
  ffn: 21504
  vocab: 262144
  context: 262144
  head_dim: 256
  tied_embeddings: true
  qk_norm: true
  post_norms: true
  window: 1024
  mixers: [window*5, attention]
  by_layer:
    kv_heads: [auto*5, 4]
    head_dim: [auto*5, 512]
    keys_as_values: [auto*5, true]
  vision:
    stem: 768x1152
    projector: 1152x5376/9
    layers: 27
    hidden: 1152
    heads: 16
    ffn: 4304
    mlp: swiglu
    norm: rmsnorm
    positions: 20480
    patch: 16
    merge: 9
    most_tokens: 280
    fixed_tokens: true
