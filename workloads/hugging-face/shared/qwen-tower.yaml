# What Qwen's towers share. They take images at native resolution, and an MLP merges neighbours.
like: [vision-tower]
reads:
  {num_hidden_layers: 32, num_attention_heads: 16, spatial_merge_size: 2, temporal_patch_size: 2,
   out_hidden_size: 3584}
ignores: [spatial_patch_size, tokens_per_second]
let:
  output: out_hidden_size
  merged: width * merge
  merger: "merged .. 'x' .. merged .. per_token .. ', ' .. merged .. 'x' .. output .. per_token"
model:
  vision.projector: merger
  # The cap is the published preprocessors', since config.json has none.
  vision.most_tokens: 16384
