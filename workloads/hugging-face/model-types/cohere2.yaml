# Command R7B and Command A, whose attention and MLP run side by side.
like: [decoder, periodic-windows]
reads:
  {vocab_size: 256000, hidden_size: 8192, intermediate_size: 22528, num_hidden_layers: 40,
   num_attention_heads: 64, max_position_embeddings: 8192, tie_word_embeddings: true,
   sliding_window: 4096, sliding_window_pattern: 4}
ignores:
  [layer_switch, order_of_interleaved_layers, position_embedding_type, use_embedding_sharing,
   use_gated_activation, use_parallel_block, use_parallel_embedding]
model: {norm: "'layernorm'", parallel_block: true}
