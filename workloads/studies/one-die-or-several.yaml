description: A chip twice the largest die must be split, and the link matters more than the number of dies
machine: h100-sxm
workload: qwen3-32b
set:
  software: trtllm
  job: {dtype: fp8, kv_dtype: fp8, batch: 128, input_len: 2048, output_len: 256}
  chip:
    cores.count: 256
    caches.l2: {capacity: 100 MiB, bandwidth: 10240 B/cycle}
    memory.stacks: 8
    power: {limit: 1400 W, static.base: 100 W}
    die_link.kind: ucie-advanced
  facility: {host_power: 490 W, host_usd: 7000}
  network.nvlink.link.count: 36
  network.infiniband.link.count: 2
cases:
  - {name: 1-die}
  - {name: 2-dies, set: {chip.silicon.dies: 2}}
  - {name: 4-dies, set: {chip.silicon.dies: 4}}
  - {name: 8-dies, set: {chip.silicon.dies: 8}}
  - {name: 2-dies-thin-link, set: {chip.silicon.dies: 2, chip.die_link.bandwidth: 600 GB/s}}
  - {name: 2-dies-thin-link-local-data, set: {chip.silicon.dies: 2, chip.die_link: {bandwidth: 600 GB/s, data: local}}}
  - {name: 2-dies-thin-link-two-devices, set: {chip.silicon.dies: 2, chip.die_link: {bandwidth: 600 GB/s, data: local, devices: several}}}
  - name: 2-chips-of-1-die
    set:
      chips: 2
      chip:
        cores.count: 128
        caches.l2: {capacity: 50 MiB, bandwidth: 5120 B/cycle}
        memory.stacks: 4
        power: {limit: 700 W, static.base: 50 W}
      facility: {host_power: 245 W, host_usd: 3500}
      network.nvlink.link.count: 18
      network.infiniband.link.count: 1
show: [tokens_per_s, area_mm2, chip_cost_usd, usd_per_million_tokens, joules_per_token]
note: >-
  Every design has a total of 256 of the H100's cores, 100 MiB of cache, eight stacks of HBM3 and
  1,400 W, with the same host and outside links. Each runs Qwen3 32B in fp8 for 128 users, with
  prompts of 2,048 tokens and answers of 256. As one die, the design is larger than the reticle
  limit and cannot be made. If the links between dies keep up with the memory, two, four and eight
  dies differ little in speed, energy or cost. Smaller dies yield better, but each further die is
  another bond that can spoil the package. A thin link of 600 GB/s loses much of the speed if
  addresses are spread over both dies. It loses almost none if each die holds the data that its own
  cores use (local data). Two dies that programs see as two devices, or two separate chips, are
  slower than one large device, because each either reads its own copy of the weights or waits for
  collectives. The links are UCIe on an interposer. Local data assumes a compiler that places every
  tensor perfectly, and the yields and the prices are estimates.
