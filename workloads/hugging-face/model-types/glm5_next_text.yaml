# The language model of GLM-5-Next: delta attention, sparse attention over pooled index keys in
# every fourth layer, and hyper-connections.
like: [glm_moe_dsa, kimi-delta, hyper-connections]
reads:
  {hidden_size: 4096, num_hidden_layers: 45, max_position_embeddings: 1048576,
   n_routed_experts: 288, q_lora_rank: 1536, qk_nope_head_dim: 256, qk_rope_head_dim: 0,
   linear_num_heads: 64, index_kpool: 16}
ignores: [linear_lower_bound, index_kpool_always_select_tail]
let:
  kinds:
    "{indexed_attention = 'sparse', deepseek_sparse_attention = 'sparse', full_attention = 'sparse',
     linear_attention = 'recurrent'}"
  usual_mixer: "layer % 4 == 3 and 'sparse' or 'recurrent'"
model:
  index.pool: index_kpool
  prediction.mixer: "predicts and 'sparse' or nil"
