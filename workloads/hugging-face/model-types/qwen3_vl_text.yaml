# The language model of the dense Qwen3-VL.
like: [qwen3]
reads: {max_position_embeddings: 128000}
