# The language model of the dense Qwen3.5 and Qwen3.6.
like: [decoder, gated-delta]
reads:
  {vocab_size: 248320, hidden_size: 4096, intermediate_size: 12288, num_hidden_layers: 32,
   num_attention_heads: 16, num_key_value_heads: 4, max_position_embeddings: 32768}
ignores: [mlp_only_layers]
