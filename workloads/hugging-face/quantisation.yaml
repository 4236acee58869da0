# The words in which checkpoints say how they are quantised, and the names that they give their matrices.

# The keys that list what is not quantised.
ignore_lists: [ignore, exclude, exclude_modules, ignored_layers, modules_to_not_convert, llm_int8_skip_modules]

# ModelOpt's quant_algo, as a format of `model.stored`. NVFP4 is fp4.
algorithms:
  fp8: fp8+fp8
  fp8_per_channel_per_token: fp8+fp8
  fp8_block_scales: fp8+fp8
  fp8_pb_wo: fp8+fp8
  mxfp8: mxfp8+mxfp8
  nvfp4: fp4+fp4
  nvfp4_awq: fp4+fp4
  w4a16_nvfp4: fp4
  w4a8_nvfp4_fp8: fp4+fp8
  mxfp4: mxfp4+mxfp4
  w4a16_mxfp4: mxfp4
  w4a8_mxfp4_fp8: mxfp4+fp8
  w4a8_mxfp4_mxfp8: mxfp4+mxfp8
  int8: int8+int8
  w8a8_sq_per_channel: int8+int8
  w8a16: int8
  w4a16: int4
  int4_awq: int4
  w4a16_awq: int4
  w4a16_gptq: int4
  w4a8_awq: int4+fp8

# The methods that pack integers with a 16-bit scale and a zero point for each group.
packed_methods: [awq, gptq, auto-round, awq_marlin, gptq_marlin, moe_wna16]

# What comes before a layer's number.
layers:
  [model.layers, model.language_model.layers, language_model.model.layers, backbone.layers,
   language_model.layers, transformer.h, transformer.blocks, model.decoder.layers, gpt_neox.layers,
   bert.encoder.layer, roberta.encoder.layer, model.encoder.layers]

# What follows that number, for each matrix. A family's `modules` replace these.
modules:
  query: [self_attn.q_proj, self_attn.q_b_proj, self_attn.qkv_proj]
  key: [self_attn.k_proj, self_attn.qkv_proj]
  value: [self_attn.v_proj, self_attn.qkv_proj]
  attention_out: [self_attn.o_proj]
  query_down: [self_attn.q_a_proj]
  latent_down: [self_attn.kv_a_proj_with_mqa]
  latent_up: [self_attn.kv_b_proj]
  index_query: [self_attn.indexer.wq_b]
  index_key: [self_attn.indexer.wk]
  index_weights: [self_attn.indexer.weights_proj, self_attn.indexers_proj]
  compressor: [self_attn.compressor.kv_proj]
  recurrent_in: [linear_attn.in_proj_qkv, linear_attn.in_proj_qkvz, linear_attn.in_proj_z]
  recurrent_gates: [linear_attn.in_proj_a, linear_attn.in_proj_b, linear_attn.in_proj_ba]
  recurrent_out: [linear_attn.out_proj]
  mlp_up: [mlp.up_proj, mlp.gate_up_proj, feed_forward.up_proj]
  mlp_down: [mlp.down_proj, feed_forward.down_proj]
  shared_up: [mlp.shared_experts.up_proj, mlp.shared_expert.up_proj, feed_forward.shared_expert.up_proj]
  shared_down: [mlp.shared_experts.down_proj, mlp.shared_expert.down_proj, feed_forward.shared_expert.down_proj]
  experts_up:
    [mlp.experts.0.up_proj, mlp.experts.gate_up_proj, block_sparse_moe.experts.0.w3,
     feed_forward.experts.0.up_proj, feed_forward.experts.gate_up_proj]
  experts_down:
    [mlp.experts.0.down_proj, mlp.experts.down_proj, block_sparse_moe.experts.0.w2,
     feed_forward.experts.0.down_proj, feed_forward.experts.down_proj]
  expert_latent: [mlp.fc1_latent_proj]
  router: [mlp.gate, mlp.router, block_sparse_moe.gate, feed_forward.router]
  mixing: [per_layer_input_gate, attn_hc.fn]

# Whole names, for what is in no layer.
ends:
  embedding:
    [model.embed_tokens, model.language_model.embed_tokens, language_model.model.embed_tokens,
     backbone.embeddings]
  head: [lm_head, language_model.lm_head, head]

# A name with one of the first words in it leaves the towers' layers out, unless it has one of the second.
towers: [vis, audio]
tower_ends: [merger, projector, embed]

# A name in such a list that matches none of the above gets a note, unless it has one of these in it.
# They are too small to count, are never quantised, or go the way of a matrix that is named above.
harmless:
  [norm, ln_, conv, bias, embed, rotary, sink, A_log, mixer.D, gate, router, mtp, nextn, eh_proj,
   shared_head, experts., indexer, compressor, fc2_latent, per_layer, altup, laurel, hc_, g_proj,
   proj_out, projector, merger, patch, output_layer, score, classifier, lm_head]
