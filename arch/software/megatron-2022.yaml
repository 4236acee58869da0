description: "Megatron-LM and Megatron-DeepSpeed of 2021 and 2022: little overlap, unfused attention"
extends: nccl
software:
  launch:
    dispatch: 20 us
  kernels:
    product_duty: 0.925  # fitted
  fusion:
    glue: 0  # fitted
    attention: false
    residual: false
    loss: false
  overlap:
    tensor: false
    pipeline: false
    data: false
  collectives:
    in_switch: false
  reduction_dtype: fp32
  dropout: true
  jitter: 0.0504  # fitted
