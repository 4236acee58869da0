# The dense ERNIE 4.5.
like: [decoder]
reads:
  {vocab_size: 103424, hidden_size: 1024, intermediate_size: 3072, num_hidden_layers: 18,
   num_attention_heads: 16, num_key_value_heads: 2, max_position_embeddings: 131072, head_dim: 128,
   tie_word_embeddings: true, use_bias: false}
model: {bias: use_bias}
