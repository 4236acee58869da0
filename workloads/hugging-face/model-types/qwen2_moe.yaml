# Qwen1.5-MoE and Qwen2-57B. Every second early layer slides, if any does.
like: [qwen2, routed-experts]
reads:
  {hidden_size: 2048, intermediate_size: 5632, num_hidden_layers: 24, num_attention_heads: 16,
   num_key_value_heads: 16, n_routed_experts: 60, num_experts_per_tok: 4,
   moe_intermediate_size: 1408, shared_expert_intermediate_size: 5632, decoder_sparse_step: 1,
   mlp_only_layers: null, qkv_bias: true}
let:
  usual_mixer:
    "windowed and (layer % 2 == 0 and layer < max_window_layers and 'window' or 'attention') or nil"
model: {qkv_bias: qkv_bias}
