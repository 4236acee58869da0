description: Qwen3.5 27B, with linear attention and a vision tower
model:
  source: Qwen's config.json
  layers: 64
  hidden: 5120
  heads: 24
  kv_heads: 4
  ffn: 17408
  vocab: 248320
  context: 262144
  head_dim: 256
  qk_norm: true
  attention_gate: true
  mixers: [recurrent*3, attention]
  recurrent: {heads: 48, head_dim: 128, state: 128, groups: 16, gates: 2}
  prediction: {layers: 1}
  vision:
    stem: 1536x1152
    projector: [4608x4608/4, 4608x5120/4]
    layers: 27
    hidden: 1152
    heads: 16
    ffn: 4304
    bias: true
    positions: 2304
    patch: 16
    merge: 4
    most_tokens: 16384
