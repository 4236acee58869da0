description: Megatron-Core with Transformer Engine, 2024 on
extends: nccl
software:
  launch:
    dispatch: 20 us  # fitted
  host:
    step: 10 ms  # fitted
  kernels:
    product_duty: 0.95  # fitted
    attention_duty: 0.9  # fitted
  fusion:
    residual: false
    cast: false
  overlap:
    chunks: 4
    core_share: 0.12  # fitted
  collectives:
    deduplicate: true
  order: tp-cp-dp-pp
  jitter: 0.01  # fitted
