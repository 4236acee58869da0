# GLM-4.7-Flash, which has latent attention.
like: [decoder, deepseek-experts, latent-attention]
reads:
  {vocab_size: 154880, hidden_size: 2048, intermediate_size: 10240, num_hidden_layers: 47,
   num_attention_heads: 20, max_position_embeddings: 202752, n_routed_experts: 64,
   num_experts_per_tok: 4, moe_intermediate_size: 1536, first_k_dense_replace: 1,
   mlp_layer_types: null, q_lora_rank: 768, qk_nope_head_dim: 192, v_head_dim: 256}
