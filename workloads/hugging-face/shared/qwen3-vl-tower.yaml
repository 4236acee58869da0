# Qwen3-VL's tower, with one more merger for each layer that feeds the language model directly.
like: [qwen-tower]
reads:
  {num_hidden_layers: 27, hidden_size: 1152, intermediate_size: 4304, patch_size: 16,
   num_position_embeddings: 2304, deepstack_visual_indexes: [8, 16, 24]}
model:
  vision.positions: num_position_embeddings
  vision.projector: "repeated(merger, 1 + count(deepstack_visual_indexes))"
