# A study as release 0.2.0 reads it.
description: Two chips at two batches
workload: llama-3.2-1b
set: {job: {input_len: 128}, software: trtllm}
sweep: {job.batch: 1..2}
cases:
  - {name: old, machine: h100-sxm}
  - {name: new, machine: b200, set: {chip.memory.stacks: 6}}
require: [area_mm2<=1e6]
maximize: tokens_per_s
minimize: [joules_per_token]
show: [tpot_s, mfu]
published:
  - {name: gain, label: Speed, case: new, over: old, metric: tokens_per_s, value: 2, source: made up}
note: The published figure is made up.
