description: Megatron-Core with Transformer Engine, 2024 on
extends: nccl
software:
  launch:
    dispatch: 21.8 us  # fitted
    expert_dispatch: 15 us  # fitted
  host:
    step: 0 ms  # fitted
  kernels:
    product_duty: 0.897  # fitted
    grouped_duty: 0.458  # fitted
    attention_duty: 0.65  # fitted
  fusion:
    residual: false
    cast: false
    glue: 22.1  # fitted
  overlap:
    chunks: 4
    core_share: 0.299  # fitted
  collectives:
    deduplicate: true
  order: tp-cp-dp-pp
  jitter: 0.0193  # fitted
