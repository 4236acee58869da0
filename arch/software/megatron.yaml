description: Megatron-Core with Transformer Engine, 2024 on
extends: nccl
software:
  launch:
    dispatch: 26.5 us  # fitted
    expert_dispatch: 15 us  # fitted
  host:
    step: 42.4 ms  # fitted
  kernels:
    product_duty: 0.971  # fitted
    grouped_duty: 0.395  # fitted
    attention_duty: 0.675  # fitted
  fusion:
    residual: false
    cast: false
    glue: 19  # fitted
  overlap:
    chunks: 4
    core_share: 0.261  # fitted
  collectives:
    deduplicate: true
  order: tp-cp-dp-pp
  jitter: 0.0272  # fitted
  reduction_dtype: fp32
