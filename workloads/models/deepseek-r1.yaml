description: DeepSeek-R1, which is DeepSeek-V3's shape in fp8, with its prediction layer
extends: deepseek-v3
model:
  name: deepseek-r1
  note: ""
  prediction: {layers: 1}
  weight_dtype: fp8
