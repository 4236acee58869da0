description: Eager PyTorch with FSDP
extends: nccl
software:
  launch:
    dispatch: 18.4 us  # fitted
    extra_dispatch:
      gelu: 4.7 us  # fitted
      layernorm: 16.2 us  # fitted
      softmax: 4.82 us  # fitted
  host:
    step: 5 ms
  kernels:
    product_duty: 1  # fitted
    attention_duty: 0.427  # fitted
    legacy_attention_duty: 0.473  # fitted
  fusion:
    residual: false
    activation: false
    rope: false
    norm: false
    projections: false
    loss: true
    cast: false
    accumulation: false
    routing: false
    glue: 25.3  # fitted
  overlap:
    tensor: false
  collectives:
    deduplicate: true
  gradient_dtype: bf16
  jitter: 0.00449  # fitted
