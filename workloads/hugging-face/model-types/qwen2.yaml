# Qwen2 and Qwen2.5. Only the later layers slide, and only if use_sliding_window says so.
like: [decoder]
reads:
  {vocab_size: 151936, hidden_size: 4096, intermediate_size: 22016, num_hidden_layers: 32,
   num_attention_heads: 32, num_key_value_heads: 32, max_position_embeddings: 32768,
   use_sliding_window: false, sliding_window: 4096, max_window_layers: 28}
let:
  usual_mixer: "windowed and (layer >= (max_window_layers or 0) and 'window' or 'attention') or nil"
model:
  qkv_bias: true
  out_bias: null
  window: "use_sliding_window and sliding_window or nil"
