# A mixture of experts. Publishers say which layers have experts in several ways, and each family
# reads its own: mlp_layer_types, moe_layer_freq, decoder_sparse_step or mlp_only_layers.
reads: {n_routed_experts: null, num_experts_per_tok: null}
aliases:
  {num_experts: n_routed_experts, num_local_experts: n_routed_experts,
   experts_per_token: num_experts_per_tok}
ignores:
  [router_aux_loss_coef, router_jitter_noise, aux_loss_alpha, seq_aux, norm_topk_prob, n_group,
   topk_group, topk_method, scoring_func, "*_scaling_factor", use_routing_bias, moe_router_dtype]
let:
  routed: "(n_routed_experts or 0) > 0"
  frequent:
    "is_list(moe_layer_freq) and need(moe_layer_freq, layer) ~= 0 or not is_list(moe_layer_freq) and
     layer % max(moe_layer_freq or 1, 1) == 0"
  has_experts:
    "frequent and (layer + 1) % max(decoder_sparse_step or 1, 1) == 0 and not has(mlp_only_layers,
     layer)"
model:
  experts: "routed and n_routed_experts or nil"
  top_k: "routed and num_experts_per_tok or nil"
  expert_ffn: "routed and moe_intermediate_size or nil"
  shared_experts: "routed and n_shared_experts or nil"
  shared_ffn: "routed and shared_expert_intermediate_size or nil"
  dense_layers: "routed and not mlp_layer_types and first_k_dense_replace or nil"
layers:
  feed_forwards:
    "routed and (choose(need(mlp_layer_types, layer), {dense = 'dense', sparse = 'experts'}) or
     has_experts and 'experts' or 'dense') or nil"
