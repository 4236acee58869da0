# DeepSeek-V3, V3.1 and R1.
like: [decoder, deepseek-experts, latent-attention]
reads:
  {vocab_size: 129280, hidden_size: 7168, intermediate_size: 18432, num_hidden_layers: 61,
   num_attention_heads: 128, max_position_embeddings: 4096, n_routed_experts: 256,
   num_experts_per_tok: 8, first_k_dense_replace: 3, num_nextn_predict_layers: 1}
