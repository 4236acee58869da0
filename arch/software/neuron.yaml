description: AWS's Neuron compiler and libraries
extends: xla
software:
  offload: 0 GiB
  host:
    step: 0.738 ms  # fitted
  kernels:
    product_duty: 0.325  # fitted
    attention_duty: 0.234  # fitted
  overlap:
    tensor: false
    pipeline: false
    data: false
