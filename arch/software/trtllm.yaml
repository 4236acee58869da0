description: TensorRT-LLM
extends: nccl
software:
  launch:
    dispatch: 11.5 us  # fitted
    capture: decode
  host:
    step: 0.755 ms  # fitted
    sequence: 12.7 us  # fitted
  batching:
    max_sequences: 2048
    page_tokens: 32
    admission: reserve
  fusion:
    elementwise: true
    cast: false
    glue: 3.59  # fitted
  overlap:
    expert: false
  collectives:
    one_shot:
      limit: 8 MiB
      start: 3.5 us
      efficiency: 0.47  # assumed to be vLLM's
  kernels:
    grouped_duty: 0.904  # fitted
    grouped_setup: 5 us  # fitted
    access:
      copy: 5.24 B  # fitted
      swiglu: 16 B  # fitted
