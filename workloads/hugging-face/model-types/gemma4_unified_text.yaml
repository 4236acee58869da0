# The language model of the Gemma 4 that has no towers. It has no experts or per-layer embeddings.
like: [gemma4_text]
reads: {max_position_embeddings: 262144, sliding_window: 1024}
ignores: [hidden_size_per_layer_input, vocab_size_per_layer_input]
