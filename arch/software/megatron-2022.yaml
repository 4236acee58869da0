description: "Megatron-LM and Megatron-DeepSpeed of 2021 and 2022: little overlap, unfused attention"
extends: nccl
software:
  launch:
    dispatch: 20 us
  host:
    step: 30 ms  # fitted
  kernels:
    product_duty: 0.95  # fitted
    access:
      softmax: 8 B  # fitted
      dropout: 8 B  # fitted
  fusion:
    attention: false
    residual: false
    loss: false
    accumulation: false
  overlap:
    tensor: false
    pipeline: false
    data: false
    core_share: 0.12  # fitted
  collectives:
    in_switch: false
  gradient_dtype: fp32
  dropout: true
  jitter: 0.01  # fitted
