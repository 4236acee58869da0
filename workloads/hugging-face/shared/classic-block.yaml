# The layer of GPT-2 and BERT, with an MLP of two matrices, LayerNorm, biases and a tied head.
like: [transformer]
reads: {tie_word_embeddings: true}
model: {mlp: "'gelu'", norm: "'layernorm'", bias: true, rope: false}
