# Llama 4's tower, which cuts a large image into tiles and shuffles neighbouring patches together.
like: [vision-tower]
reads:
  {intermediate_size: 5632, num_hidden_layers: 34, num_attention_heads: 16, image_size: 448,
   pixel_shuffle_ratio: 0.5, projector_input_dim: 4096, projector_output_dim: 4096,
   vision_output_dim: 7680}
ignores: [multi_modal_projector_bias, "vision_feature_*"]
let:
  merge: "max(floor(1 / pixel_shuffle_ratio ^ 2 + 0.5), 1)"
model:
  vision.side: side
  # The limit is the default of transformers' image processor.
  vision.tiles: 16
  vision.positions: patches + 1
  vision.projector:
    "{intermediate_size .. 'x' .. projector_input_dim .. per_token, projector_output_dim .. 'x' ..
     projector_output_dim .. per_token, vision_output_dim .. 'x' .. model.hidden .. per_token}"
