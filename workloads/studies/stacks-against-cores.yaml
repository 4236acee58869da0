description: Decode turns from memory-bound to compute-bound as memory stacks are added or cores removed
machine: dgx-h100
workload: llama-3.1-70b
set:
  software: ideal
  job: {batch: 384, input_len: 64, output_len: 256}
  plan.tp: 8
  chip.silicon.dies: 2  # one die has no edge for eight stacks
  chip.power.limit: 600 W  # the smallest design could not be cooled at the H100's 700 W
sweep:
  chip.cores.count: [32, 48, 66, 96, 132]
  chip.memory.stacks: [2, 4, 6, 8]
show: [tokens_per_s, compute_bound_share, memory_bound_share, area_mm2, chip_cost_usd]
