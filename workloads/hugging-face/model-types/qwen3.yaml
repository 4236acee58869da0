# Qwen3, which normalises its queries and keys.
like: [qwen2]
reads: {head_dim: 128}
model: {qk_norm: true, qkv_bias: attention_bias, out_bias: attention_bias}
