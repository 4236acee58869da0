# Nemotron-H and Nemotron 3. Each layer is one of Mamba-2, attention, an MLP or experts, and the
# list of layers, or its pattern of letters, gives the depth.
like: [decoder, routed-experts, prediction-layers]
reads:
  {vocab_size: 131072, hidden_size: 4096, intermediate_size: 21504, num_attention_heads: 32,
   num_key_value_heads: 8, max_position_embeddings: 4096, head_dim: 128, layers_block_type: null,
   hybrid_override_pattern: "ME*-", mamba_num_heads: 128, mamba_head_dim: 64, ssm_state_size: 128,
   n_groups: 8, conv_kernel: 4, mamba_ssm_cache_dtype: float32, n_routed_experts: 8,
   num_experts_per_tok: 2, moe_intermediate_size: 7688, moe_shared_expert_intermediate_size: 7688,
   moe_latent_size: null, num_nextn_predict_layers: 0, mtp_layers_block_type: null,
   mtp_hybrid_override_pattern: "*E"}
aliases:
  {mamba_n_groups: n_groups, mamba_num_groups: n_groups, mamba_d_conv: conv_kernel,
   mamba_state_dim: ssm_state_size}
ignores:
  [sliding_window, attention_bias, use_bias, "*conv_bias", mamba_proj_bias, expand, mamba_expand,
   chunk_size, mamba_chunk_size, "time_step_*", "mamba_dt_*", use_mamba_kernels, n_shared_experts,
   moe_shared_expert_overlap, residual_in_fp32, rescale_prenorm_residual]
let:
  blocks: "layers_block_type or layer_types or letters(hybrid_override_pattern)"
  kinds:
    "{M = 'recurrent', mamba = 'recurrent', linear_attention = 'recurrent', ['*'] = 'attention',
     attention = 'attention', full_attention = 'attention', ['-'] = 'dense', mlp = 'dense', E =
     'experts', moe = 'experts'}"
  block: "choose(need(blocks, layer), kinds)"
  mixes: "block == 'recurrent' or block == 'attention'"
  draft: "mtp_layers_block_type or letters(mtp_hybrid_override_pattern)"
  draft_experts: "has(draft, 'E') or has(draft, 'moe')"
  routed: "has(blocks, 'E') or has(blocks, 'moe') or predicts and draft_experts"
model:
  layers: count(blocks)
  mlp: "'gelu'"
  rope: false
  tied_embeddings: false
  shared_ffn: "routed and moe_shared_expert_intermediate_size or nil"
  expert_hidden: "routed and moe_latent_size or nil"
  recurrent.heads: mamba_num_heads
  recurrent.head_dim: mamba_head_dim
  recurrent.state: ssm_state_size
  recurrent.groups: n_groups
  recurrent.conv: conv_kernel
  recurrent.state_dtype:
    "choose(mamba_ssm_cache_dtype, {float32 = 'fp32', bfloat16 = 'bf16', float16 = 'fp16'})"
  prediction.mixer: "predicts and choose(need(draft, 0), kinds) or nil"
  prediction.feed_forward: "predicts and choose(need(draft, 1), kinds) or nil"
layers:
  mixers: "mixes and block or 'none'"
  feed_forwards: "mixes and 'none' or block"
notes:
  "its head is counted apart from the embedding, as transformers never ties them in this family":
    tie_word_embeddings
  "each prediction module is taken as its first two layers": "predicts and count(draft) > 2"
modules:
  query: [mixer.q_proj]
  key: [mixer.k_proj]
  value: [mixer.v_proj]
  attention_out: [mixer.o_proj]
  recurrent_in: [mixer.in_proj]
  recurrent_gates: [mixer.in_proj]
  recurrent_out: [mixer.out_proj]
  mlp_up: [mixer.up_proj]
  mlp_down: [mixer.down_proj]
  shared_up: [mixer.shared_experts.up_proj]
  shared_down: [mixer.shared_experts.down_proj]
  experts_up: [mixer.experts.0.up_proj, mixer.experts.up_proj]
  experts_down: [mixer.experts.0.down_proj, mixer.experts.down_proj]
  expert_latent: [mixer.fc1_latent_proj]
  router: [mixer.gate]
