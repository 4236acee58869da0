# The multilingual T5, which has a gated MLP.
like: [t5]
reads:
  {vocab_size: 250112, intermediate_size: 1024, num_hidden_layers: 8, num_attention_heads: 6,
   feed_forward_proj: gated-gelu}
