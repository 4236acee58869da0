# Kimi Linear, which mixes delta attention with latent attention. The publisher's list of full
# layers counts from 1.
like: [decoder, deepseek-experts, latent-attention, kimi-delta]
reads:
  {vocab_size: 163840, hidden_size: 2304, intermediate_size: 9216, num_hidden_layers: 27,
   num_attention_heads: 32, max_position_embeddings: 1048576, q_lora_rank: null,
   n_routed_experts: 256, num_experts_per_tok: 8, moe_intermediate_size: 1024,
   first_k_dense_replace: 1, mlp_layer_types: null,
   routed_expert_hidden_size: null, mla_use_output_gate: false}
aliases:
  {model_max_length: max_position_embeddings, num_experts_per_token: num_experts_per_tok,
   num_shared_experts: n_shared_experts}
ignores:
  [moe_renormalize, moe_router_activation_func, num_expert_group, use_grouped_topk, mla_use_nope,
   latent_moe_use_norm, "activation_situ_*"]
let:
  kinds: "{full_attention = 'attention', linear_attention = 'recurrent'}"
  full: "has(listed_full, layer + 1) or not listed_full and layer > 0 and layer % 4 == 0"
  usual_mixer: "full and 'attention' or 'recurrent'"
model:
  rope: false
  tied_embeddings: false
  expert_hidden: routed_expert_hidden_size
  attention_gate: mla_use_output_gate
notes:
  "its head is counted apart from the embedding, as transformers never ties them in this family":
    tie_word_embeddings
modules:
  shared_up: [block_sparse_moe.shared_experts.up_proj, mlp.shared_experts.up_proj]
  shared_down: [block_sparse_moe.shared_experts.down_proj, mlp.shared_experts.down_proj]
