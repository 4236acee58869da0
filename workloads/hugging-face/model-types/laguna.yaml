# Poolside's Laguna, which lists the query heads of each layer.
like: [decoder, routed-experts, head-gates]
reads:
  {vocab_size: 100352, hidden_size: 2048, intermediate_size: 8192, num_hidden_layers: 40,
   num_attention_heads: 48, num_key_value_heads: 8, max_position_embeddings: 131072, head_dim: 128,
   sliding_window: 512, num_attention_heads_per_layer: null, n_routed_experts: 256,
   num_experts_per_tok: 8, moe_intermediate_size: 512, shared_expert_intermediate_size: 512,
   mlp_layer_types: null, decoder_sparse_step: 1, mlp_only_layers: [0],
   use_bidirectional_attention: false}
ignores: [gating_types, moe_apply_router_weight_on_input]
let:
  usual_mixer: "'attention'"
  own_heads: "need(num_attention_heads_per_layer, layer)"
model:
  architecture: "(is_causal == false or use_bidirectional_attention) and 'encoder' or nil"
layers:
  by_layer.heads: "own_heads ~= num_attention_heads and own_heads or nil"
