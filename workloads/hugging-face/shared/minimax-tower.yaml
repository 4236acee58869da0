# MiniMax-M3's tower. One MLP projects each patch, and a second merges neighbours.
like: [vision-tower]
reads:
  {hidden_size: 1280, intermediate_size: 5120, num_hidden_layers: 32, num_attention_heads: 16,
   image_size: 2016, spatial_merge_size: 2, temporal_patch_size: 2}
ignores:
  [projection_dim, position_embedding_type, vocab_size, img_token_compression_config,
   vision_segment_max_frames]
let: {inner: parent.projector_hidden_size}
model:
  vision.projector:
    "{width .. 'x' .. inner, inner .. 'x' .. model.hidden, model.hidden * merge .. 'x' .. inner ..
     per_token, inner .. 'x' .. model.hidden .. per_token}"
  vision.most_tokens: patches // merge
