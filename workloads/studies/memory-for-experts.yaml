description: Flash and LPDDR hold a large mixture of experts on one chip, and HBM serves it fastest
machine: b200
workload: deepseek-v3
set: {software: trtllm, job: {dtype: fp8, kv_dtype: fp8, input_len: 1024, output_len: 1024}}
sweep: {job.batch: 1..4096:x4}
cases:
  - {name: hbm-8-chips, set: {chips: 8}}
  - {name: hbm-4-chips, set: {chips: 4}}
  - name: lpddr-8-chips
    set: {chips: 8, chip.memory: {kind: lpddr6, stacks: 16, stack: {capacity: 12 GiB, width: 96 bit, pin_rate: 12.8 Gb/s}}}
  - name: lpddr-1-chip
    set: {chip.memory: {kind: lpddr6, stacks: 16, stack: {capacity: 64 GiB, width: 96 bit, pin_rate: 12.8 Gb/s}}}
  - name: flash-1-chip
    set: {chip.memory.stacks: 4, chip.memory_tiers.flash: {kind: hbf, capacity: 2048 GiB}}
show: [tokens_per_s_per_user, tokens_per_s, system_cost_usd, usd_per_million_tokens, joules_per_token]
note: >-
  Every design has the B200's two dies, and runs DeepSeek-V3 in fp8 with prompts and answers of
  1,024 tokens. The dies' edge has room for eight stacks of HBM3e, or sixteen packages of LPDDR6, or
  four stacks of HBM3e beside four stacks of flash that hold most or all of the weights. Each line
  in the chart runs from the most users that fit in memory, at its slow and cheap end, to a single
  user. Eight chips with HBM give the most speed, and the cheapest tokens at the speeds that chat
  needs. The same chips with LPDDR cost less, but lose more in speed than they save. One chip with
  LPDDR or flash is a far smaller machine to buy. A single user needs few experts for each token,
  and gets cheaper tokens for less energy from one chip with flash than from the four chips with HBM
  that it takes to hold the model. Many users together need every expert, so each user's speed falls
  to what the slow memory allows. No such flash has been measured: its bandwidth comes from an
  announcement, its price and energy are assumed, and its wear is ignored. The dies are not made
  smaller to suit the slower memories, which would make those designs cheaper.
