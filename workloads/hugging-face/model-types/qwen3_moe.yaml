# Qwen3 with experts. Every layer slides, if any does.
like: [qwen3, routed-experts]
reads:
  {hidden_size: 2048, intermediate_size: 6144, num_hidden_layers: 24, num_attention_heads: 32,
   num_key_value_heads: 4, head_dim: null, n_routed_experts: 128, num_experts_per_tok: 8,
   moe_intermediate_size: 768, shared_expert_intermediate_size: null, decoder_sparse_step: 1,
   mlp_only_layers: null}
aliases: {qkv_bias: attention_bias}
ignores: [max_window_layers]
let: {usual_mixer: null}
