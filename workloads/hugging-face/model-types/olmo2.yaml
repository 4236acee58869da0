# OLMo 2, which normalises its queries and keys.
like: [decoder]
reads:
  {vocab_size: 50304, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
   num_attention_heads: 32, max_position_embeddings: 2048}
model: {qk_norm: true}
