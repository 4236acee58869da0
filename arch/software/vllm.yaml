# From vllm-project/vllm: it schedules the next pass while one runs, captures passes of up to 512
# tokens piecewise, and sizes its cache from a share of all memory. The pool of its graphs is assumed.
description: vLLM, 2025 on
extends: nccl
software:
  launch:
    dispatch: 15 us  # assumed
    capture: decode
    captured_tokens: 512
  host:
    step: 0.992 ms  # fitted
    sequence: 56.2 us  # fitted
    overlapped: true
    serial_share: 0.6  # assumed
    request: 1 ms  # assumed
    prompt_token: 1.5 us  # assumed
    delivery: 5 ms  # assumed
  batching:
    plans_ahead: true
    small_chips: {memory: 70 GiB, pass_tokens: 2048, max_sequences: 256}
    large_chips: {memory: 160 GiB, pass_tokens: 16384}
    cache_share: 0
    memory_share: 0.9
  accepts: {split_experts: false, pipelined_decoder: false}
  memory:
    logit: 14.5 B  # fitted
    graphs: 0.5 GiB
  fusion:
    elementwise: true
    cast: false
    routing: false
  overlap:
    expert: false
  reserved: 0.249 GiB  # fitted
  collectives:
    one_shot:
      limit: 8 MiB
      ranks: 16
      start: 3.73 us  # fitted
      efficiency: 0.47  # fitted
  kernels:
    access:
      copy: 2.51 B  # fitted
