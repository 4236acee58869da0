description: Megatron-Core with Transformer Engine, 2024 on
extends: nccl
software:
  launch:
    dispatch: 24.8 us  # fitted
    expert_dispatch: 15 us  # fitted
  host:
    step: 31.8 ms  # fitted
  kernels:
    product_duty: 0.901  # fitted
    grouped_duty: 0.403  # fitted
    attention_duty: 0.674  # fitted
  fusion:
    residual: false
    cast: false
    glue: 19.2  # fitted
  overlap:
    chunks: 4
    core_share: 0.215  # fitted
  collectives:
    deduplicate: true
  order: tp-cp-dp-pp
  jitter: 0.0195  # fitted
  reduction_dtype: fp32
