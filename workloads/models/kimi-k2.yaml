description: Kimi K2 Instruct, 1T with 32B active, in fp8
model:
  source: Moonshot AI's config.json
  layers: 61
  hidden: 7168
  heads: 64
  ffn: 18432
  vocab: 163840
  context: 131072
  experts: 384
  top_k: 8
  expert_ffn: 2048
  shared_experts: 1
  dense_layers: 1
  latent: {q_rank: 1536, kv_rank: 512, nope_dim: 128, rope_dim: 64, v_dim: 128}
  weight_dtype: fp8
