# The language model of Ministral 3 and Devstral 2.
like: [decoder]
reads:
  {vocab_size: 131072, hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 34,
   num_attention_heads: 32, num_key_value_heads: 8, max_position_embeddings: 262144, head_dim: 128}
ignores: [llama_4_scaling]
