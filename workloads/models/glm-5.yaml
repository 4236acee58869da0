description: GLM-5, 744B with 40B active, with sparse attention
model:
  source: Z.ai's config.json
  layers: 78
  hidden: 6144
  heads: 64
  ffn: 12288
  vocab: 154880
  context: 202752
  mixers: sparse
  experts: 256
  top_k: 8
  expert_ffn: 2048
  shared_experts: 1
  dense_layers: 3
  latent: {q_rank: 2048, kv_rank: 512, nope_dim: 192, rope_dim: 64, v_dim: 256}
  index: {heads: 32, dim: 128, keys: 2048, key_dtype: fp8}
  prediction: {layers: 1}
