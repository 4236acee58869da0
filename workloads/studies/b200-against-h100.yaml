description: With 2.4 times the bandwidth, a B200 decodes 2 to 2.5 times as fast as an H100
workload: llama-3.1-70b
set: {job.dtype: fp8, job.batch: 16, job.input_len: 128, job.output_len: 1024, software: trtllm}
cases:
  - {name: h100, machine: h100-sxm}
  - {name: b200, machine: b200}
  - {name: h100-node, machine: dgx-h100, set: {plan.tp: 8}}
  - {name: b200-node, machine: dgx-b200, set: {plan.tp: 8}}
show: [tokens_per_s_per_chip, tpot_s, memory_bandwidth, memory_bound_share]
published:
  - {name: bandwidth, label: Memory bandwidth, case: b200, over: h100, metric: memory_bandwidth, value: 2.4, source: 8 TB/s over 3.35}
  - {name: chip, label: Decode on one chip (2 to 2.5), case: b200, over: h100, metric: tokens_per_s_per_user, value: 2.25, source: the middle of the claimed range}
  - {name: node, label: Decode over eight chips, case: b200-node, over: h100-node, metric: tokens_per_s_per_user}
note: >-
  The simulated speed-up is less than the claim, for two reasons. The HGX B200's memory bandwidth is
  7.7 TB/s and not 8. Also, launches, the host's work and short kernels do not speed up with the
  memory, so they take a larger share of each token's time. When the model is split over eight
  chips, those fixed costs are most of a token's time, and little of the gain is left.
