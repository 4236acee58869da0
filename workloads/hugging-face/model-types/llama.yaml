# Llama 1 to 3, and the many models that share their layout.
like: [decoder]
reads:
  {vocab_size: 32000, hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32,
   num_attention_heads: 32, max_position_embeddings: 2048}
ignores: [is_llama_config]
