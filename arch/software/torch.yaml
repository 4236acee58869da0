description: Eager PyTorch with FSDP
extends: nccl
software:
  launch:
    dispatch: 18.3 us  # fitted
    extra_dispatch:
      gelu: 2.61 us  # fitted
      layernorm: 16.5 us  # fitted
      softmax: 9.26 us  # fitted
  host:
    step: 5 ms
  kernels:
    attention_duty: 0.6  # fitted
  fusion:
    residual: false
    activation: false
    rope: false
    loss: true
    cast: false
    accumulation: false
    routing: false
  overlap:
    tensor: false
    expert: false
    core_share: 0.12  # fitted
  collectives:
    deduplicate: true
  gradient_dtype: bf16
  jitter: 0.01  # fitted
