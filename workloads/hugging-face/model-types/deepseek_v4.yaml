# DeepSeek-V4. Every layer sees a window, and most see compressed entries too: all of them where
# the compression is heavy, and an indexer's pick where it is light. The publisher gives each
# layer's ratio, and transformers gives its kind.
like: [decoder, routed-experts, prediction-layers, indexer, hyper-connections]
reads:
  {vocab_size: 129280, hidden_size: 4096, num_hidden_layers: 43, num_attention_heads: 64,
   max_position_embeddings: 1048576, head_dim: 512, sliding_window: 128, q_lora_rank: 1024,
   o_lora_rank: 1024, o_groups: 8, index_topk: 512, n_routed_experts: 256, num_experts_per_tok: 6,
   moe_intermediate_size: 2048, num_nextn_predict_layers: 1, compress_ratios: null,
   compress_rates: null, compress_rate_csa: null, compress_rate_hca: null}
# A layer that routes by a hash of the token still scores its experts, so it costs the same.
ignores:
  [num_key_value_heads, qk_rope_head_dim, n_shared_experts, num_hash_layers, mlp_layer_types,
   attention_bias, mlp_bias, first_k_dense_replace, kv_lora_rank, qk_nope_head_dim, v_head_dim,
   compress_rope_parameters]
within: {compress_rates: [compressed_sparse_attention, heavily_compressed_attention]}
let:
  kinds:
    "{sliding_attention = 'window', compressed_sparse_attention = 'sparse',
     heavily_compressed_attention = 'attention'}"
  usual_mixer:
    "choose(need(compress_ratios, layer), {[0] = 'window', [4] = 'sparse', [128] = 'attention'}) or
     layer > 2 and layer % 2 == 1 and 'sparse' or 'attention'"
  light: "compress_rate_csa or at(compress_rates, 'compressed_sparse_attention') or 4"
  heavy: "compress_rate_hca or at(compress_rates, 'heavily_compressed_attention') or 128"
model:
  kv_heads: 1
  ffn: null
  expert_ffn: intermediate_size or moe_intermediate_size
  shared_experts: 1
  compressed.q_rank: q_lora_rank
  compressed.out_rank: o_lora_rank
  compressed.out_groups: o_groups
  # The maker's code keeps index keys in fp8, with a scale for every 128 values.
  index.key_dtype: "'fp8'"
  prediction.mixer: "predicts and 'window' or nil"
layers:
  by_layer.compression: "mixer == 'sparse' and light or mixer == 'attention' and heavy or 0"
# The publisher's names come first, and then those of transformers and vLLM.
modules:
  query: [attn.wq_b, self_attn.q_b_proj]
  query_down: [attn.wq_a, self_attn.q_a_proj, attn.fused_wqa_wkv]
  key: [attn.wkv, self_attn.kv_proj, attn.fused_wqa_wkv]
  latent_down: [attn.wkv, self_attn.kv_proj, attn.fused_wqa_wkv]
  attention_out: [attn.wo_a, attn.wo_b, self_attn.o_a_proj, self_attn.o_b_proj]
  compressor: [attn.compressor.wkv, self_attn.compressor.kv_proj]
  index_query: [attn.indexer.wq_b, self_attn.compressor.indexer.q_b_proj]
  index_key: [attn.indexer.compressor.wkv, self_attn.compressor.indexer.kv_proj]
  index_weights: [attn.indexer.weights_proj, self_attn.compressor.indexer.scorer.weights_proj]
  shared_up: [ffn.shared_experts.w3, ffn.shared_experts.up_proj, mlp.shared_experts.up_proj]
  shared_down: [ffn.shared_experts.w2, ffn.shared_experts.down_proj, mlp.shared_experts.down_proj]
  experts_up: [ffn.experts.0.w3, ffn.experts.0.up_proj, mlp.experts.0.up_proj]
  experts_down: [ffn.experts.0.w2, ffn.experts.0.down_proj, mlp.experts.0.down_proj]
  router: [ffn.gate, mlp.gate]
  mixing: [hc_attn_fn, attn_hc.fn]
