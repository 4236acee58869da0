description: Slower links let the H800 escape the 2022 export rule, but not the 2023 rule
workload: llama-3.1-70b
set: {chips: 256, job: {kind: train, batch: 512, seq_len: 8192}}
cases:
  - {name: a100, machine: a100-sxm-80gb}
  - {name: h100, machine: h100-sxm}
  - {name: h800, machine: h800}
  - {name: h100-tp8, machine: h100-sxm, set: {plan.tp: 8}}
  - {name: h800-tp8, machine: h800, set: {plan.tp: 8}}
show: [tokens_per_s, tpp, performance_density, io_bandwidth]
published:
  - {name: a100, label: A100's total processing performance, case: a100, metric: tpp, value: 4992, source: 312 x 16}
  - {name: h100, label: H100's, case: h100, metric: tpp, value: 15832, source: "1,979 x 8"}
  - {name: density, label: Its performance density, case: h100, metric: performance_density, value: 19.4, source: "15,832 over 814 mm2"}
  - {name: links, label: H800's links (the 2022 limit is 600 GB/s), case: h800, metric: io_bandwidth, value: 400 GB/s, source: "arXiv 2505.09343, read second-hand"}
  - {name: held, label: "H800 over H100, with tp 8", case: h800-tp8, over: h100-tp8, metric: tokens_per_s}
  - {name: planned, label: "The same, each with its best plan", case: h800, over: h100, metric: tokens_per_s}
note: >-
  The figures are computed from the chips' parts. The performance density differs from the published
  one because the die's area is modelled. The H800's slower links cost a fifth of the throughput
  with eight-way tensor parallelism, and much less when the plan is chosen to suit them. The H800
  has the same arithmetic as the H100, and the 2023 rule looks at arithmetic and not at links. The
  rules are read second-hand, and this is not legal advice.
