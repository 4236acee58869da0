# A vision transformer under CLIP's names. Each family gives its defaults and its projector.
reads:
  {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, num_attention_heads: 12,
   num_channels: 3, patch_size: 14}
aliases:
  {depth: num_hidden_layers, num_heads: num_attention_heads, in_channels: num_channels,
   in_chans: num_channels}
let:
  width: hidden_size
  patch: patch_size
  side: image_size
  patches: "(side // patch) * (side // patch)"
  merge: "(spatial_merge_size or 1) * (spatial_merge_size or 1)"
  # This ends a product that runs once for each token of the prompt.
  per_token: "'/' .. merge"
model:
  vision.layers: num_hidden_layers
  vision.hidden: width
  vision.heads: num_attention_heads
  vision.ffn: intermediate_size
  vision.mlp: "'gelu'"
  vision.norm: "'layernorm'"
  vision.bias: true
  vision.patch: patch
  vision.merge: merge
  vision.stem: "num_channels * (temporal_patch_size or 1) * patch * patch .. 'x' .. width"
