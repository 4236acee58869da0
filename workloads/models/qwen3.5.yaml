description: Qwen3.5 397B, 17B active, with linear attention and a vision tower
extends: qwen3.5-35b-a3b
model:
  name: qwen3.5
  source: The shape in the config.json of NVIDIA's NVFP4 copy
  layers: 60
  hidden: 4096
  heads: 32
  ffn: 1024
  experts: 512
  top_k: 10
  recurrent: {heads: 64}
  vision: {projector: [4608x4608/4, 4608x4096/4]}
