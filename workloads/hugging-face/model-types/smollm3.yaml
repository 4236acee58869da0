# SmolLM3. Its layers without rotary positions slide, if use_sliding_window says so.
like: [decoder]
reads:
  {vocab_size: 128256, hidden_size: 2048, intermediate_size: 11008, num_hidden_layers: 36,
   num_attention_heads: 16, num_key_value_heads: 4, max_position_embeddings: 32768,
   tie_word_embeddings: true, use_sliding_window: false, no_rope_layers: null,
   no_rope_layer_interval: 4}
ignores: [max_window_layers]
let:
  unrotated:
    "need(no_rope_layers, layer) == 0 or not no_rope_layers and (layer + 1) %
     max(no_rope_layer_interval, 1) == 0"
  usual_mixer: "windowed and (unrotated and 'window' or 'attention') or nil"
model:
  window: "use_sliding_window and sliding_window or nil"
