# The language model of Gemma 3, with five window layers to each full one.
like: [gemma2]
reads: {vocab_size: 262208, max_position_embeddings: 131072, sliding_window_pattern: 6}
model: {qk_norm: true}
