description: SGLang
extends: vllm
software:
  host:
    overlapped: true
  overlap:
    expert: true
  collectives:
    deduplicate: true
  kernels:
    grouped_duty: 0.497  # fitted
    grouped_setup: 2.07 us  # fitted
