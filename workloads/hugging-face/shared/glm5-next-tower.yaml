# GLM-5-Next's tower. A convolution merges neighbours, and a gated MLP follows it.
like: [vision-tower]
reads:
  {hidden_size: 1024, intermediate_size: 4096, num_hidden_layers: 24, num_attention_heads: 16,
   attention_bias: true, spatial_merge_size: 2, temporal_patch_size: 2, out_hidden_size: 1536,
   projection_intermediate_size: 10240}
ignores: [image_size]
model:
  vision.mlp: "'swiglu'"
  vision.norm: "'rmsnorm'"
  vision.bias: attention_bias
  vision.projector:
    "{width * merge .. 'x' .. out_hidden_size .. per_token, out_hidden_size .. 'x' ..
     out_hidden_size .. per_token, out_hidden_size .. 'x' .. 2 * projection_intermediate_size ..
     per_token, projection_intermediate_size .. 'x' .. out_hidden_size .. per_token}"
  # The cap is the default of transformers' image processor.
  vision.most_tokens: 8000
