# Written by `show --yaml` of release 0.2.0, less the help beside each key.
name: "vllm"
description: "vLLM, 2025 on"
software:
  name: "vllm"
  launch:
    graph_gap: 0.392 us
    stream_gap: 1.5 us
    dispatch: 15 us
    extra_dispatch:
      gelu: 0 us
      layernorm: 0 us
      softmax: 0 us
    expert_dispatch: 0 us
    capture: decode
  host:
    step: 0.461 ms
    sequence: 16.8 us
    overlapped: false
  batching:
    max_sequences: 1024
    page_tokens: 16
    cache_share: 0.9
    admission: preempt
    chunked_prefill: true
  kernels:
    product_duty: 1
    grouped_duty: 1
    grouped_setup: 0 us
    attention_duty: 1
    legacy_attention_duty: 1
    stream_duty: 1
    dequantise_ops: 2.76
    extra_weight_bits: 0 bit
    access:
      add: 0 B
      gelu: 0 B
      swiglu: 0 B
      rope: 0 B
      rmsnorm: 0 B
      add_rmsnorm: 0 B
      layernorm: 0 B
      softmax: 0 B
      dropout: 0 B
      copy: 2.55 B
      cast: 0 B
      reduce: 0 B
      cross_entropy: 0 B
      scan: 0 B
      adam: 0 B
  fusion:
    attention: true
    residual: true
    activation: true
    rope: true
    loss: true
    cast: false
    accumulation: true
    glue: 11.4
    routing: false
  overlap:
    tensor: true
    context: true
    expert: false
    pipeline: true
    data: true
    chunks: 8
    core_share: 0.12
  collectives:
    ll:
      payload: 0.508
      hop_factor: 1
      start: 0 us
    ll128:
      payload: 0.92
      hop_factor: 2.79
      start: 2.61 us
    simple:
      payload: 1
      hop_factor: 8.57
      start: 7.53 us
    tree: true
    in_switch: true
    hierarchical: false
    deduplicate: false
    tree_efficiency: 0.679
    exchange_efficiency: 0.799
    in_switch_start: 40.8 us
    exchange_start: 4.81 us
    one_shot:
      limit: 8 MiB
      start: 3.73 us
      efficiency: 0.47
  order: "tp-cp-dp-pp"
  gradient_dtype: fp32
  reduction_dtype: bf16
  reserved: 1.5 GiB
  offload: 0 GiB
  dropout: false
  zero_bubble: false
  fail_slow:
    rate: 0.0002
    loss: 0.165
  jitter: 0
