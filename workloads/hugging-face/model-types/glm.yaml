# GLM-4-9B as first published.
like: [decoder]
reads:
  {vocab_size: 151552, hidden_size: 4096, intermediate_size: 13696, num_hidden_layers: 40,
   num_attention_heads: 32, num_key_value_heads: 2, max_position_embeddings: 131072, head_dim: 128,
   attention_bias: true}
model: {out_bias: null}
