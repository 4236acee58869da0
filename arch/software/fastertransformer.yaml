description: NVIDIA's FasterTransformer of 2022
extends: nccl
software:
  launch:
    dispatch: 6 us  # fitted
  host:
    step: 0.5 ms  # fitted
  kernels:
    product_duty: 0.9  # fitted
    stream_duty: 0.9  # fitted
  fusion:
    attention: false
  collectives:
    in_switch: false
