description: "JAX and XLA: one compiled program a step"
extends: fleet
software:
  launch:
    graph_gap: 0.5 us
  host:
    step: 0.2 ms
  kernels:
    product_duty: 1  # fitted
    attention_duty: 1  # fitted
  fusion:
    glue: 0  # fitted
  collectives:
    tree: false
  gradient_dtype: bf16
  reserved: 0.5 GiB
  offload: 128 GiB  # assumed
  zero_bubble: false
  jitter: 0  # fitted
