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
    grouped_duty: 0.496  # fitted
    grouped_setup: 1.58 us  # fitted
