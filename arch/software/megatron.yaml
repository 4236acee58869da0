description: Megatron-Core with Transformer Engine, 2024 on
extends: nccl
software:
  launch:
    dispatch: 26 us  # fitted
    expert_dispatch: 15 us  # fitted
  host:
    step: 34.5 ms  # fitted
  kernels:
    product_duty: 1  # fitted
    grouped_duty: 0.418  # fitted
    attention_duty: 0.642  # fitted
  fusion:
    residual: false
    cast: false
    glue: 19  # fitted
  overlap:
    chunks: 4
    core_share: 0.248  # fitted
  collectives:
    deduplicate: true
  order: tp-cp-dp-pp
  jitter: 0.0305  # fitted
  reduction_dtype: fp32
