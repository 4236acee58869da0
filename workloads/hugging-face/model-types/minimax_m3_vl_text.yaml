# The language model of MiniMax-M3, whose indexer picks whole blocks of keys.
like: [minimax_m2]
reads:
  {hidden_size: 6144, intermediate_size: 3072, num_hidden_layers: 60, num_attention_heads: 64,
   num_key_value_heads: 4, max_position_embeddings: 524288, n_routed_experts: 128,
   num_experts_per_tok: 4, dense_intermediate_size: 12288, shared_intermediate_size: 3072,
   moe_intermediate_size: null, n_shared_experts: null, first_k_dense_replace: null,
   moe_layer_freq: null, mlp_layer_types: null, attention_output_gate: false, index_n_heads: 4,
   index_head_dim: 128, index_block_size: 128, index_topk_blocks: 16, sparse_attention_config: null}
aliases: {num_nextn_predict_layers: num_mtp_modules}
# The most recent blocks count among index_topk_blocks.
ignores: [index_local_blocks, use_gemma_norm]
within:
  sparse_attention_config:
    [use_sparse_attention, sparse_attention_freq, sparse_num_index_heads, sparse_index_dim,
     sparse_topk_blocks, sparse_block_size, sparse_init_block, sparse_local_block,
     sparse_score_type, sparse_disable_index_value]
let:
  kinds:
    "{full_attention = 'attention', indexed_attention = 'sparse', minimax_m3_sparse = 'sparse'}"
  settings: sparse_attention_config
  # A config that turns sparsity on, and lists no layers, has it wherever it has experts.
  usual_mixer:
    "choose(need(at(settings, 'sparse_attention_freq'), layer), {[0] = 'attention', [1] = 'sparse'})
     or at(settings, 'use_sparse_attention') and layer >= (first_k_dense_replace or 0) and 'sparse'
     or 'attention'"
model:
  ffn: dense_intermediate_size
  expert_ffn: moe_intermediate_size or intermediate_size
  attention_gate: attention_output_gate
  index.heads: "at(settings, 'sparse_num_index_heads') or index_n_heads"
  index.dim: "at(settings, 'sparse_index_dim') or index_head_dim"
  index.keys:
    "(at(settings, 'sparse_topk_blocks') or index_topk_blocks) * (at(settings, 'sparse_block_size')
     or index_block_size)"
  index.weighted: false
modules:
  shared_up: [block_sparse_moe.shared_experts.up_proj, mlp.shared_experts.up_proj]
  shared_down: [block_sparse_moe.shared_experts.down_proj, mlp.shared_experts.down_proj]
  index_query: [self_attn.index_q_proj, self_attn.indexer.q_proj]
  index_key: [self_attn.index_k_proj, self_attn.indexer.k_proj]
