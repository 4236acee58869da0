# Qwen2.5-VL's tower, whose window is a square of window_size pixels.
like: [qwen-tower]
reads:
  {hidden_size: 3584, intermediate_size: 3420, window_size: 112, fullatt_block_indexes: [7, 15, 23,
   31]}
model:
  vision.mlp: "'swiglu'"
  vision.norm: "'rmsnorm'"
  vision.window: "(window_size // patch) * (window_size // patch)"
  vision.full_layers: "min(count(fullatt_block_indexes), num_hidden_layers)"
