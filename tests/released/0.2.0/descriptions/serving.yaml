# Written by `show --yaml` of release 0.2.0, less the help beside each key.
name: "llama-3.2-1b"
description: "Llama 3.2 1B"
model:
  name: "llama-3.2-1b"
  source: "Meta's config.json"
  note: ""
  architecture: decoder
  layers: 16
  encoder_layers: 0
  hidden: 2048
  heads: 32
  kv_heads: 8
  head_dim: 0
  ffn: 8192
  vocab: 128256
  embedding_width: 0
  mlp: swiglu
  norm: rmsnorm
  tied_embeddings: true
  rope: true
  positions: 0
  context: 131072
  patch_features: 0
  head_transform: false
  bias: false
  qk_norm: false
  post_norms: false
  parallel_block: false
  attention_gate: false
  window: 0
  chunked_window: false
  mixers: ""
  feed_forwards: ""
  experts: 0
  top_k: 0
  expert_ffn: 0
  shared_experts: 0
  shared_ffn: 0
  dense_layers: 0
  latent:
    q_rank: 0
    kv_rank: 0
    nope_dim: 128
    rope_dim: 64
    v_dim: 128
  recurrent:
    heads: 0
    head_dim: 64
    state: 128
    groups: 1
    conv: 4
    gates: 1
  weight_dtype: auto
  only_experts_quantised: false
graph:
  repeat: 1
  tokens: 1
  operators: []
job:
  kind: serve
  batch: auto
  dtype: auto
  weight_dtype: auto
  kv_dtype: auto
  head_dtype: auto
  sparse: false
  routing: uniform
  expert_imbalance: 1
  seq_len: 4096
  tokens: 0
  dropout: auto
  lora_rank: 0
  frozen_layers: 0
  checkpoint_interval: 0 min
  input_len: 1024
  output_len: 128
  max_batch_tokens: 8192
  load: auto
  rate: 0
  requests: auto
  trace: "0 512 16;0.05 128 32;0.2 2048 8;0.25 256 64;"
  length_spread: 0
  seed: 1
  prefix_len: 0
  prefix_hits: 1
  target:
    ttft: 0 ms
    tpot: 0 ms
    percentile: 90
  draft:
    tokens: 0
    acceptance: 0.7
    layers: 1
  prefill:
    chips: 0
    tp: auto
    pp: auto
    ep: auto
plan:
  tp: auto
  cp: auto
  pp: auto
  vpp: auto
  dp: auto
  ep: auto
  expert_tp: auto
  micro_batch: auto
  zero: auto
  fsdp_shard: auto
  sequence_parallel: auto
  recompute: auto
  schedule: auto
  order: ""
  layers: ""
published:
  flops_per_chip: 0 TFLOP/s
  convention: palm
  machine: ""
  source: ""
