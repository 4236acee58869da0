# OpenAI's gpt-oss, with biases throughout and a window in every second layer.
like: [decoder, routed-experts, periodic-windows]
reads:
  {vocab_size: 201088, hidden_size: 2880, intermediate_size: 2880, num_hidden_layers: 36,
   num_attention_heads: 64, num_key_value_heads: 8, max_position_embeddings: 131072, head_dim: 64,
   attention_bias: true, sliding_window: 128, sliding_window_pattern: 2, n_routed_experts: 128,
   num_experts_per_tok: 4}
ignores: [initial_context_length]
model: {bias: attention_bias, qkv_bias: null, out_bias: null, mlp_bias: not attention_bias or nil}
