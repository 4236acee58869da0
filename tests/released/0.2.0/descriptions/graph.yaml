# Written by `show --yaml` of release 0.2.0, less the help beside each key.
name: "parallel-layer"
description: "An explicit graph, in which a layer's all-reduce hides behind its other branch"
graph:
  repeat: 32
  tokens: 8192
  operators:
    - name: "norm"
      op: "rmsnorm"
      after: ""
      dtype: auto
      batch: 1
      m: 0
      n: 0
      k: 0
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 8192
      cols: 8192
      size: 0 MiB
      ranks: 0
      stride: 1
    - name: "qkv"
      op: "gemm"
      after: "norm"
      dtype: auto
      batch: 1
      m: 8192
      n: 1280
      k: 8192
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 0
      cols: 0
      size: 0 MiB
      ranks: 0
      stride: 1
    - name: "attend"
      op: "attention"
      after: "qkv"
      dtype: auto
      batch: 1
      m: 0
      n: 0
      k: 0
      weight_dtype: auto
      weights: true
      heads: 8
      kv_heads: 1
      head_dim: 128
      q_len: 8192
      kv_len: 0
      window: 0
      causal: true
      rows: 0
      cols: 0
      size: 0 MiB
      ranks: 0
      stride: 1
    - name: "out"
      op: "gemm"
      after: "attend"
      dtype: auto
      batch: 1
      m: 8192
      n: 8192
      k: 1024
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 0
      cols: 0
      size: 0 MiB
      ranks: 0
      stride: 1
    - name: "out_sum"
      op: "all_reduce"
      after: "out"
      dtype: auto
      batch: 1
      m: 0
      n: 0
      k: 0
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 0
      cols: 0
      size: 128 MiB
      ranks: 0
      stride: 1
    - name: "up"
      op: "gemm"
      after: "norm"
      dtype: auto
      batch: 1
      m: 8192
      n: 7168
      k: 8192
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 0
      cols: 0
      size: 0 MiB
      ranks: 0
      stride: 1
    - name: "gate"
      op: "swiglu"
      after: "up"
      dtype: auto
      batch: 1
      m: 0
      n: 0
      k: 0
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 8192
      cols: 3584
      size: 0 MiB
      ranks: 0
      stride: 1
    - name: "down"
      op: "gemm"
      after: "gate"
      dtype: auto
      batch: 1
      m: 8192
      n: 8192
      k: 3584
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 0
      cols: 0
      size: 0 MiB
      ranks: 0
      stride: 1
    - name: "down_sum"
      op: "all_reduce"
      after: "down"
      dtype: auto
      batch: 1
      m: 0
      n: 0
      k: 0
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 0
      cols: 0
      size: 128 MiB
      ranks: 0
      stride: 1
    - name: "residual"
      op: "add"
      after: "out_sum,down_sum"
      dtype: auto
      batch: 1
      m: 0
      n: 0
      k: 0
      weight_dtype: auto
      weights: true
      heads: 0
      kv_heads: 0
      head_dim: 128
      q_len: 0
      kv_len: 0
      window: 0
      causal: true
      rows: 8192
      cols: 8192
      size: 0 MiB
      ranks: 0
      stride: 1
job:
  kind: infer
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
  trace: ""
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
published:
  flops_per_chip: 0 TFLOP/s
  convention: palm
  machine: ""
  source: ""
