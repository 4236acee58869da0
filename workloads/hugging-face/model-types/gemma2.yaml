# Gemma 2, which normalises the output of each branch and has a window in every second layer.
like: [gemma, periodic-windows]
reads:
  {hidden_size: 2304, intermediate_size: 9216, num_hidden_layers: 26, num_attention_heads: 8,
   num_key_value_heads: 4, sliding_window: 4096, sliding_window_pattern: 2}
ignores: [sliding_window_size]
model: {post_norms: true}
