# Multi-head latent attention. Its config classes derive head_dim from the widths read here.
reads:
  {q_lora_rank: 1536, kv_lora_rank: 512, qk_nope_head_dim: 128, qk_rope_head_dim: 64,
   v_head_dim: 128}
ignores: [head_dim, qk_head_dim, num_key_value_heads]
model:
  head_dim: null
  kv_heads: null
  qkv_bias: null
  mlp_bias: null
  latent.q_rank: q_lora_rank
  latent.kv_rank: kv_lora_rank
  latent.nope_dim: qk_nope_head_dim
  latent.rope_dim: qk_rope_head_dim
  latent.v_dim: v_head_dim
