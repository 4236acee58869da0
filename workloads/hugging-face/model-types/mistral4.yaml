# The language model of Mistral Small 4, which has DeepSeek-V3's design.
like: [decoder, deepseek-experts, latent-attention]
reads:
  {vocab_size: 131072, hidden_size: 4096, intermediate_size: 12288, num_hidden_layers: 36,
   num_attention_heads: 32, max_position_embeddings: 1048576, n_routed_experts: 128,
   num_experts_per_tok: 4, q_lora_rank: 1024, kv_lora_rank: 256, qk_nope_head_dim: 64}
