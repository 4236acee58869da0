description: Training Llama 3.1 405B keeps 16 bytes a parameter, which fills over 80 H100s
workload: llama-3.1-405b
set: {job.kind: train, job.seq_len: 2048, software: torch, plan: {tp: 1, pp: 1, cp: 1, zero: 3, micro_batch: 1, recompute: full}}
sweep: {chips: 8..320:8}
cases:
  - {name: one-chip, machine: h100-sxm, set: {chips: 1}}
  - {name: a100, machine: a100-sxm-80gb}
  - {name: h100, machine: h100-sxm}
  - {name: h200, machine: h200-sxm}
  - {name: b200, machine: b200}
  - {name: b300, machine: b300}
minimize: chips
show: [memory_total_bytes, memory_state_bytes, memory_capacity_bytes]
published:
  - {name: state, label: "Weights, gradients and optimizer state", case: one-chip, metric: memory_state_bytes, value: 6.5 TB, source: 16 bytes x 405e9}
  - {name: a100, label: Fewest A100s of 80 GB, case: a100, metric: chips}
  - {name: h100, label: Fewest H100s (over), case: h100, metric: chips, value: 80, source: 6.5 TB over 80 GB}
  - {name: h200, label: Fewest H200s, case: h200, metric: chips}
  - {name: b200, label: Fewest B200s, case: b200, metric: chips}
  - {name: b300, label: Fewest B300s, case: b300, metric: chips}
note: >-
  The simulated size of the weights, gradients and optimizer state agrees with the claim. The fewest
  chips that can train the model, counted in whole nodes, are more than that state alone would need.
  Even with the state fully sharded, each chip must also hold two gathered layers, one layer's
  gradients, the saved inputs of one sequence of 2,048 tokens, the runtime, the collective library's
  buffers and the allocator's gaps.
