description: DeepSeek-V3.2, in fp8, with sparse attention
extends: deepseek-r1
model:
  name: deepseek-v3.2
  mixers: sparse
  index: {heads: 64, dim: 128, keys: 2048, key_dtype: fp8}
