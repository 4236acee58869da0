description: Qwen3.5 35B, 3B active, with linear attention and a vision tower
extends: qwen3.5-27b
model:
  name: qwen3.5-35b-a3b
  layers: 40
  hidden: 2048
  heads: 16
  kv_heads: 2
  ffn: 512
  experts: 256
  top_k: 8
  shared_experts: 1
  recurrent: {heads: 32}
  vision: {projector: [4608x4608/4, 4608x2048/4]}
