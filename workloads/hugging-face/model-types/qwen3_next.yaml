# Qwen3-Next, with gated delta layers and many small experts.
like: [decoder, routed-experts, gated-delta]
reads:
  {vocab_size: 151936, hidden_size: 2048, intermediate_size: 5632, num_hidden_layers: 48,
   num_attention_heads: 16, num_key_value_heads: 2, max_position_embeddings: 32768,
   n_routed_experts: 512, num_experts_per_tok: 10, moe_intermediate_size: 512,
   shared_expert_intermediate_size: 512, decoder_sparse_step: 1, mlp_only_layers: null}
