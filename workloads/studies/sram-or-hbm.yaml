description: Weights in SRAM give each user the most speed, and weights in HBM give the cheapest tokens
machine: tpu-v5p
workload: llama-3.1-70b
set:
  software: ideal
  job: {dtype: int8, kv_dtype: int8, input_len: 1024, output_len: 1024}
  chip:
    kernel_latency: 0.2 us
    cores: {count: 4, tensor_units.load_rows: 8, sram.capacity: 32 MiB}
    memory: {kind: hbm3e, stacks: 6, stack: {capacity: 24 GiB, pin_rate: 8 Gb/s}}
    power.limit: 600 W
    price.rent_markup: 2
  network.ici.link: {latency: 0.3 us, setup: 0.2 us, chunk_overhead: 0 us}
  facility: {host_power: 20 W, host_usd: 500}
sweep: {job.batch: [2, 8, 32, 64, 128, 256, 512, 1024, 4096]}
cases:
  - {name: sram-256-chips, set: {chips: 256, chip.memory.stacks: 0, chip.cores.sram.capacity: 128 MiB}}
  - {name: sram-512-chips, set: {chips: 512, chip.memory.stacks: 0, chip.cores.sram.capacity: 128 MiB}}
  - {name: hbm-4-chips, set: {chips: 4}}
  - {name: hbm-32-chips, set: {chips: 32}}
show: [tokens_per_s_per_user, tokens_per_s, area_mm2, system_cost_usd, usd_per_million_tokens, joules_per_token]
note: >-
  The study compares two chips. Both have four of the TPU v5p's cores on one 5 nm die, with arrays
  that load eight rows of weights a cycle. The SRAM chip has 512 MiB of SRAM and no DRAM. The HBM
  chip has 128 MiB of SRAM and six stacks of HBM3e, on a smaller die. They run Llama 3.1 70B in
  int8, with prompts and answers of 1,024 tokens. Each line in the chart runs from the most users
  that fit in memory to only a few. The SRAM machines reach a speed for each user that these HBM
  machines cannot, and are then limited by the latency of kernels and links, and not by bandwidth.
  But they need hundreds of chips to hold the weights, and have room for only so many users' KV
  caches. They therefore never reach the large batches at which HBM's tokens cost several times less
  in money and energy. Both chips are given a static schedule, with ideal software, short launches
  and fast links, and a small share of a host. No measured timing checks either chip.
