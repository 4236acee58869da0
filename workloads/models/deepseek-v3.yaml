description: DeepSeek-V3 in 16 bits; it is published in fp8, as deepseek-r1 has it
model:
  source: DeepSeek's config.json
  note: the published checkpoint is fp8; deepseek-r1 is the same shape in fp8, with its prediction layer
  layers: 61
  hidden: 7168
  heads: 128
  kv_heads: 128
  ffn: 18432
  vocab: 129280
  context: 163840
  experts: 256
  top_k: 8
  expert_ffn: 2048
  shared_experts: 1
  dense_layers: 3
  latent: {q_rank: 1536, kv_rank: 512, nope_dim: 128, rope_dim: 64, v_dim: 128}
