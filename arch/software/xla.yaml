description: "JAX and XLA: one compiled program a step"
software:
  launch:
    graph_gap: 0.5 us
  host:
    step: 0.2 ms
  kernels:
    product_duty: 0.9  # fitted
    attention_duty: 0.5  # fitted
  overlap:
    core_share: 0.05  # fitted
  collectives:
    tree: false
  gradient_dtype: bf16
  reserved: 0.5 GiB
  zero_bubble: false
  jitter: 0.005  # fitted
