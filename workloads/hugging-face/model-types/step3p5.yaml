# Step-3.5 and the language model of Step-3.7, whose window layers have their own heads. The
# publisher's lists by layer run on through the prediction layers.
like: [decoder, routed-experts, prediction-layers, head-gates]
reads:
  {vocab_size: 128815, hidden_size: 4096, intermediate_size: 11264, num_hidden_layers: 45,
   num_attention_heads: 64, num_key_value_heads: 8, max_position_embeddings: 128000, head_dim: 128,
   n_routed_experts: 288, num_experts_per_tok: 8, moe_intermediate_size: 1280,
   share_expert_dim: 1280, first_k_dense_replace: 3, moe_layers_enum: null, moe_layer_freq: null,
   mlp_layer_types: null, num_sliding_attention_heads: null, attention_other_setting: null,
   per_layer_config: null, mtp_layer_types: null, mtp_mlp_layer_types: null,
   use_head_wise_attn_gate: true}
aliases:
  {num_attention_groups: num_key_value_heads, moe_num_experts: n_routed_experts,
   moe_top_k: num_experts_per_tok, share_expert_dims: share_expert_dim}
ignores:
  [n_shared_experts, use_moe, moe_layer_offset, moe_every_n_layer, moe_router_activation,
   use_moe_router_bias, need_fp32_gate, norm_expert_weight, att_impl_type, yarn_only_types,
   use_rope_layers, zero_centered, sink]
within:
  per_layer_config: [num_attention_heads, num_key_value_heads, num_attention_groups, head_dim]
  attention_other_setting:
    [num_attention_heads, num_key_value_heads, num_attention_groups, head_dim, true_head_dim,
     attention_type]
let:
  usual_mixer: "'attention'"
  expert_layers: "is_list(moe_layers_enum) and moe_layers_enum or numbers(moe_layers_enum)"
  has_experts: "moe_layers_enum and has(expert_layers, layer) or not moe_layers_enum and frequent"
  own:
    "per_layer_config and at(per_layer_config, layer) or not per_layer_config and mixer == 'window'
     and attention_other_setting or nil"
  own_heads:
    "not per_layer_config and mixer == 'window' and num_sliding_attention_heads or at(own,
     'num_attention_heads')"
  own_kv_heads: "at(own, 'num_key_value_heads') or at(own, 'num_attention_groups')"
model:
  head_gate: use_head_wise_attn_gate and gate_per_head
  mlp_bias: null
  shared_ffn: share_expert_dim
  dense_layers:
    "not (mlp_layer_types or moe_layers_enum or moe_layer_freq) and first_k_dense_replace or nil"
  prediction.mixer:
    "predicts and choose(at(mtp_layer_types, 0) or at(layer_types, num_hidden_layers), kinds) or
     nil"
  prediction.feed_forward:
    "predicts and (at(mtp_mlp_layer_types, 0) == 'sparse' and 'experts' or 'dense') or nil"
layers:
  by_layer.heads: "own_heads ~= num_attention_heads and own_heads or nil"
  by_layer.kv_heads: "own_kv_heads ~= num_key_value_heads and own_kv_heads or nil"
  by_layer.head_dim: "at(own, 'head_dim') ~= head_dim and at(own, 'head_dim') or nil"
modules:
  shared_up: [share_expert.up_proj, mlp.shared_experts.up_proj]
  shared_down: [share_expert.down_proj, mlp.shared_experts.down_proj]
  experts_up: [moe.up_proj, mlp.experts.0.up_proj, mlp.experts.gate_up_proj]
  experts_down: [moe.down_proj, mlp.experts.0.down_proj, mlp.experts.down_proj]
  router: [moe.gate, mlp.gate]
