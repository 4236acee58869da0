description: TensorRT-LLM
extends: nccl
software:
  launch:
    dispatch: 2.96 us  # fitted
    capture: decode
  host:
    step: 1.2 ms  # fitted
    sequence: 12.1 us  # fitted
  batching:
    max_sequences: 2048
    page_tokens: 32
    admission: reserve
  fusion:
    cast: false
    glue: 3.64  # fitted
  overlap:
    expert: false
  collectives:
    one_shot:
      limit: 8 MiB
      start: 3.5 us
      efficiency: 0.8  # fitted
  kernels:
    grouped_duty: 0.904  # fitted
    grouped_setup: 5 us  # fitted
    access:
      copy: 5.24 B  # fitted
      swiglu: 16 B  # fitted
