# Qwen2-VL's tower, in which hidden_size is the width of the output.
like: [qwen-tower]
reads: {embed_dim: 1280, hidden_size: 3584, mlp_ratio: 4}
ignores: [intermediate_size, out_hidden_size]
let: {width: embed_dim, output: hidden_size}
model:
  vision.ffn: floor(embed_dim * mlp_ratio)
