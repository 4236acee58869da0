# Mistral 7B and its successors, with a sliding window in every layer unless it is null.
like: [decoder]
reads:
  {vocab_size: 32000, hidden_size: 4096, intermediate_size: 14336, num_hidden_layers: 32,
   num_attention_heads: 32, num_key_value_heads: 8, max_position_embeddings: 131072,
   sliding_window: 4096}
