# Its 4-bit formats take 4.9 bits a weight.
description: llama.cpp
software:
  launch:
    graph_gap: 2 us  # fitted
  host:
    step: 0.5 ms  # fitted
  kernels:
    product_duty: 0.8  # fitted
    stream_duty: 0.9  # fitted
    dequantise_ops: 4  # fitted
    extra_weight_bits: 0.65 bit
  fusion:
    residual: false
    activation: false
  reserved: 0.5 GiB
