# ByteDance's Seed-OSS.
like: [decoder]
reads:
  {vocab_size: 155136, hidden_size: 4096, intermediate_size: 27648, num_hidden_layers: 64,
   num_attention_heads: 80, num_key_value_heads: 8, max_position_embeddings: 524288, head_dim: 128,
   attention_bias: true, attention_out_bias: false}
model: {out_bias: attention_out_bias}
