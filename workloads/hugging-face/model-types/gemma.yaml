# The first Gemma. Embedding models built on the Gemmas attend in both directions.
like: [decoder]
reads:
  {vocab_size: 256000, hidden_size: 3072, intermediate_size: 24576, num_hidden_layers: 28,
   num_attention_heads: 16, num_key_value_heads: 16, max_position_embeddings: 8192, head_dim: 256,
   tie_word_embeddings: true, use_bidirectional_attention: null}
model:
  architecture:
    "(is_causal == false or use_bidirectional_attention == true or use_bidirectional_attention ==
     'all') and 'encoder' or nil"
