# The language model of Qwen3-VL with experts.
like: [qwen3_moe]
reads:
  {hidden_size: 2048, intermediate_size: 5632, num_hidden_layers: 24, num_attention_heads: 16,
   num_key_value_heads: 16, max_position_embeddings: 128000, tie_word_embeddings: true,
   n_routed_experts: 60, num_experts_per_tok: 4, moe_intermediate_size: 1408}
