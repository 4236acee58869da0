description: NVIDIA's FasterTransformer of 2022
extends: nccl
software:
  launch:
    dispatch: 0.88 us  # fitted
  host:
    step: 1.76 ms  # fitted
  kernels:
    product_duty: 0.779  # fitted
    stream_duty: 0.896  # fitted
  fusion:
    attention: false
  collectives:
    in_switch: false
