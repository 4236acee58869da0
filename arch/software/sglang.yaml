# From sgl-project/sglang: prompts run first and alone, only decoding is captured, and two-batch overlap
# is off unless asked for.
description: SGLang
extends: vllm
software:
  launch:
    captured_tokens: 0
    module_dispatch: 216 us  # fitted
  host:
    sequence: 11.9 us  # assumed to be TensorRT-LLM's
    delivery: 21.1 ms  # fitted
  batching:
    mixes_prompts: false
    max_sequences: 4096
    two_batch_tokens: 2
    small_chips: {memory: 60 GiB, pass_tokens: 4096, max_sequences: 0}
  accepts: {split_experts: true, pipelined_decoder: true, pipelined_draft: false}
  collectives:
    deduplicate: true
  kernels:
    tiling: {grouped_rows: 64, grouped_cols: 128}
    grouped_setup: 1.54 us  # fitted
