# Gemma 4's vision tower. Each image is scaled to a budget of tokens, and each axis has a table.
like: [vision-tower]
reads:
  {num_hidden_layers: 16, num_key_value_heads: 12, head_dim: 64, patch_size: 16,
   pooling_kernel_size: 3, position_embedding_size: 10240, default_output_length: 280}
ignores:
  [attention_bias, global_head_dim, max_position_embeddings, standardize, use_clipped_linears,
   "*_seq_length"]
let: {merge: pooling_kernel_size * pooling_kernel_size}
model:
  vision.kv_heads: num_key_value_heads
  vision.head_dim: head_dim
  vision.mlp: "'swiglu'"
  vision.norm: "'rmsnorm'"
  vision.bias: false
  vision.positions: 2 * position_embedding_size
  vision.most_tokens: parent.vision_soft_tokens_per_image or default_output_length
  vision.fixed_tokens: true
  vision.projector: "width .. 'x' .. model.hidden .. per_token"
