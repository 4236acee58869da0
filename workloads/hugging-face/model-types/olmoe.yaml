# OLMoE, whose experts are as wide as intermediate_size.
like: [olmo2, routed-experts]
reads:
  {hidden_size: 2048, intermediate_size: 2048, num_hidden_layers: 16, num_attention_heads: 16,
   max_position_embeddings: 4096, n_routed_experts: 64, num_experts_per_tok: 8}
