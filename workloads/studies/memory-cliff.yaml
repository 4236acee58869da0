description: Llama 3.1 70B needs two H100s in bf16, and just fits on one in fp8
workload: llama-3.1-70b
set: {job.input_len: 128, job.output_len: 128}
sweep: {chips: [1, 2]}
cases:
  - {name: h100-bf16, machine: h100-sxm}
  - {name: h100-fp8, machine: h100-sxm, set: {job.dtype: fp8}}
  - {name: h200-bf16, machine: h200-sxm}
  - {name: b200-bf16, machine: b200}
  - {name: mi300x-bf16, machine: mi300x}
minimize: chips
show: [cache_tokens, memory_weights_bytes, memory_capacity_bytes]
published:
  - {name: bf16, label: Weights in bf16, case: b200-bf16, metric: memory_weights_bytes, value: 141 GB, source: 2 bytes x 70.6e9}
  - {name: fp8, label: Weights in fp8, case: h100-fp8, metric: memory_weights_bytes, value: 70.6 GB, source: 1 byte x 70.6e9}
  - {name: h100, label: H100s for bf16, case: h100-bf16, metric: chips, value: 2}
  - {name: b200, label: B200s for bf16, case: b200-bf16, metric: chips, value: 1}
  - {name: mi300x, label: MI300Xs for bf16, case: mi300x-bf16, metric: chips, value: 1}
  - {name: one, label: H100s for fp8, case: h100-fp8, metric: chips, value: 1}
  - {name: left, label: Tokens of 16-bit cache beside them, case: h100-fp8, metric: cache_tokens}
note: >-
  The claim holds. An H100's "80 GB" is 80 GiB, or 85.9 GB, of which a program can use 85.5 GB. The
  fp8 weights therefore leave more room than the round figures suggest. Even so, the KV cache that
  fits beside them holds only a third of the model's context length, for all users together.
