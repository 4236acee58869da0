# The language model of Gemma 4. Its full layers have wider heads, which the publisher gives as
# global_* keys and transformers as per_layer_config. The last layer is always a full one. With
# experts, the dense MLP stays beside them.
like: [gemma3_text, gemma-sharing]
reads:
  {vocab_size: 262144, num_hidden_layers: 30, sliding_window: 512, global_head_dim: 512,
   num_global_key_value_heads: null, per_layer_config: null, attention_k_eq_v: false,
   use_double_wide_mlp: false, enable_moe_block: false, num_experts: null, top_k_experts: null,
   moe_intermediate_size: null}
aliases: {expert_intermediate_size: moe_intermediate_size}
within: {per_layer_config: [head_dim, num_key_value_heads]}
let:
  full: "layer == num_hidden_layers - 1 or mixer ~= 'window'"
  global: "full and not per_layer_config"
  doubled: "use_double_wide_mlp and reuses and 2 * intermediate_size"
model:
  experts: "enable_moe_block and num_experts or nil"
  top_k: "enable_moe_block and top_k_experts or nil"
  expert_ffn: "enable_moe_block and moe_intermediate_size or nil"
  shared_ffn: "enable_moe_block and intermediate_size or nil"
layers:
  mixers: "full and 'attention' or 'window'"
  by_layer.head_dim: "global and global_head_dim or at(per_layer_config, layer, 'head_dim')"
  by_layer.kv_heads:
    "global and attention_k_eq_v and num_global_key_value_heads or at(per_layer_config, layer,
     'num_key_value_heads')"
  by_layer.keys_as_values: "full and attention_k_eq_v or nil"
  by_layer.ffn: "not enable_moe_block and doubled or nil"
  by_layer.shared_ffn: "enable_moe_block and doubled or nil"
modules:
  shared_up: [mlp.up_proj]
  shared_down: [mlp.down_proj]
  experts_up: [experts.0.up_proj, experts.gate_up_proj, moe.experts.0.up_proj]
  experts_down: [experts.0.down_proj, experts.down_proj, moe.experts.0.down_proj]
  router: [router.proj]
