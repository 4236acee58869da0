description: "vLLM of 2024: slow vector kernels, and scheduling between passes"
extends: vllm
software:
  launch:
    dispatch: 30 us
    captured_tokens: 0
  host:
    step: 1.93 ms  # fitted
    sequence: 64 us  # fitted
    overlapped: false
  batching:
    plans_ahead: false
    small_chips: {memory: 0}
    large_chips: {memory: 0}
  fusion:
    elementwise: false
  kernels:
    access:
      rmsnorm: 1.83 B  # fitted
      add_rmsnorm: 2 B
      swiglu: 1.83 B  # fitted
      rope: 2.21 B  # fitted
      gelu: 4.7 B  # fitted
