description: "PyTorch with torch.compile: fused vector work, and graphs in decode"
extends: nccl
software:
  launch:
    capture: decode
  host:
    step: 0 ms  # fitted
  kernels:
    product_duty: 0.605  # fitted
    legacy_attention_duty: 0.232  # fitted
    stream_duty: 1  # fitted
  fusion:
    elementwise: true
    accumulation: false
  overlap:
    tensor: false
    expert: false
  collectives:
    one_shot:
      limit: 8 MiB
      start: 5 us
  gradient_dtype: bf16
  jitter: 0.01
