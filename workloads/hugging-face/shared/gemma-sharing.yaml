# What Gemma 3n and 4 add: an embedding for each layer, and last layers that reuse earlier caches.
reads:
  {hidden_size_per_layer_input: 256, vocab_size_per_layer_input: 262144, num_kv_shared_layers: 0}
let:
  reuses: "layer >= num_hidden_layers - (num_kv_shared_layers or 0)"
  has_inputs: "(hidden_size_per_layer_input or 0) > 0"
model:
  layer_inputs.width: "has_inputs and hidden_size_per_layer_input or nil"
  layer_inputs.vocab: "has_inputs and vocab_size_per_layer_input or nil"
layers:
  by_layer.shares_cache: reuses or nil
