description: TensorRT-LLM
extends: nccl
software:
  launch:
    dispatch: 5 us  # fitted
    capture: decode
  host:
    step: 0.5 ms  # fitted
    sequence: 3 us  # fitted
  overlap:
    expert: false
  collectives:
    one_shot:
      limit: 8 MiB
      start: 3.5 us
      efficiency: 0.8
  kernels:
    grouped_duty: 0.919  # fitted
    grouped_setup: 4.41 us  # fitted
