# Pixtral's tower, at native resolution up to image_size, with Mistral's merger and projector.
like: [vision-tower]
reads:
  {hidden_size: 1024, intermediate_size: 4096, num_hidden_layers: 24, num_attention_heads: 16,
   image_size: 1024, patch_size: 16}
ignores: [head_dim, vocab_size]
let:
  merge: parent.spatial_merge_size * parent.spatial_merge_size
  features:
    "width * (is_list(parent.vision_feature_layer) and count(parent.vision_feature_layer) or 1)"
model:
  vision.mlp: "'swiglu'"
  vision.norm: "'rmsnorm'"
  vision.bias: false
  vision.most_tokens: patches // merge
  vision.projector:
    "{width * merge .. 'x' .. width .. per_token, features .. 'x' .. model.hidden .. per_token,
     model.hidden .. 'x' .. model.hidden .. per_token}"
