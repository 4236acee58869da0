# A language model inside a model that also takes images or audio. The wrapper ties the head.
reads: {text_config: {}, tie_word_embeddings: false}
# Some wrappers repeat these two from their text part.
ignores: [hidden_size, vocab_size]
model:
  tied_embeddings: tie_word_embeddings
