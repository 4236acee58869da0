# Two M2 Max dies. The memory's organisation is unverified; the kernel latency, cache rate and power
# are assumed.
description: The GPU of Apple's M2 Ultra
chip:
  evidence: "datasheet only: no kernel timings; its software profile is calibrated with whole runs"
  clock: 1398 MHz
  kernel_latency: 4 us
  cores:
    count: 76
    tensor_units: {count: 0}
    vector_units: {lanes: 128, special_lanes: 32, duty: 0.8}  # matrix instructions reach 102 of the lanes
    sram: {capacity: 60 KiB, bandwidth: 64 B/cycle}
    accumulators: 64 KiB
  caches:
    - {name: slc, capacity: 96 MiB, bandwidth: 2048 B/cycle, slices: 2}
  memory: {kind: lpddr5, stacks: 8, stack: {capacity: 24 GiB, width: 128 bit, pin_rate: 6.25 Gb/s}}
  power: {limit: 200 W, vector_energy: 2.5 pJ/FLOP, static: {base: 8 W, core: 0 W, stack: 0.5 W}}
  software: {train: torch, infer: llama.cpp}
  datasheet:
    fp32: 27.2 TFLOP/s
    fp16: 27.2 TFLOP/s
    bandwidth: 800 GB/s
    source: "philipturner/metal-benchmarks"
chip.silicon: {process: {kind: 5nm}, dies: 2}  # assumed
chip.power.reference_switching_energy: 1
facility: {idle_reserve: 0, pue: 1, rack_chips: 1, host_usd: 1000}  # it is not in a data centre
chip.power.reference_clock: 1398 MHz
facility.host_power: 70 W  # assumed
chip.silicon.process.leakage: 0.005 W  # assumed, for transistors that are chosen to leak little
