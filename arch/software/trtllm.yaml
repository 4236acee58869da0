# Its defaults are from NVIDIA/TensorRT-LLM (llm_args.py). The pool of its graphs is assumed.
description: TensorRT-LLM
extends: nccl
software:
  launch:
    dispatch: 12.4 us  # fitted
    capture: decode
  host:
    step: 0.805 ms  # fitted
    sequence: 11.9 us  # fitted
    request: 1 ms  # assumed
    prompt_token: 1.5 us  # assumed
    delivery: 21.6 ms  # fitted
  batching:
    plans_ahead: true
    max_sequences: 2048
    page_tokens: 32
    admission: reserve
    chunked_prefill: false
  accepts: {split_attention: false, pipelined_draft: false, two_batches: false}
  memory:
    graphs: 0.5 GiB
  fusion:
    elementwise: true
    cast: false
  overlap:
    expert: false
  collectives:
    one_shot:
      limit: 8 MiB
      start: 3.5 us
      efficiency: 0.47  # assumed to be vLLM's
  kernels:
    grouped_setup: 4.01 us  # fitted
    access:
      copy: 2.43 B  # fitted
