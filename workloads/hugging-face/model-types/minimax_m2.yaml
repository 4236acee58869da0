# MiniMax-M2 and its point releases, with full attention in every layer.
like: [decoder, routed-experts]
reads:
  {vocab_size: 200064, hidden_size: 3072, intermediate_size: 1536, num_hidden_layers: 62,
   num_attention_heads: 48, num_key_value_heads: 8, max_position_embeddings: 196608, head_dim: 128,
   use_qk_norm: true, n_routed_experts: 256, num_experts_per_tok: 8, shared_intermediate_size: null,
   attn_type_list: null, use_mtp: true, num_mtp_modules: null, mtp_transformer_layers: 1}
ignores: [qk_norm_type, "layernorm_*_beta", shared_moe_mode, mlp_intermediate_size]
let:
  usual_mixer: "choose(need(attn_type_list, layer), {[1] = 'attention'})"
model:
  shared_ffn: shared_intermediate_size
  prediction.layers:
    "use_mtp and num_mtp_modules and num_mtp_modules * (mtp_transformer_layers or 1) or nil"
