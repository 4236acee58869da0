description: vLLM, 2025 on
extends: nccl
software:
  launch:
    dispatch: 15 us  # assumed
    capture: decode
  host:
    step: 0.449 ms  # fitted
    sequence: 16.8 us  # fitted
  fusion:
    elementwise: true
    cast: false
    routing: false
    glue: 11.4  # fitted
  overlap:
    expert: false
  collectives:
    one_shot:
      limit: 8 MiB
      start: 3.73 us  # fitted
      efficiency: 0.47  # fitted
  kernels:
    access:
      copy: 2.55 B  # fitted
