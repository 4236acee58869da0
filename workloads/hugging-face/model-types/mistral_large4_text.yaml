# The language model of Mistral Large 4. A layer with a 0 in no_rope_layers has no rotary part in
# its keys, and a layer may read the cache of the one that kv_source_layers names.
like: [decoder, deepseek-experts, latent-attention, indexer, shared-indexers]
reads:
  {vocab_size: 204800, hidden_size: 6144, intermediate_size: 24576, num_hidden_layers: 72,
   num_attention_heads: 64, max_position_embeddings: 1048576, n_routed_experts: 128,
   num_experts_per_tok: 4, moe_intermediate_size: 6144, first_k_dense_replace: 1,
   mlp_layer_types: null, qk_nope_head_dim: 64, index_n_heads: 32, no_rope_layers: null,
   no_rope_layer_interval: 4, kv_source_layers: null}
ignores: [q_lora_rank]
let:
  unrotated:
    "need(no_rope_layers, layer) == 0 or not no_rope_layers and (layer + 1) %
     max(no_rope_layer_interval, 1) == 0"
layers:
  by_layer.nope_dim: "unrotated and qk_nope_head_dim + qk_rope_head_dim or nil"
  by_layer.rope_dim: "unrotated and 0 or nil"
  by_layer.shares_cache: "(need(kv_source_layers, layer) or layer) ~= layer or nil"
