description: Groq LPU v1, which has no DRAM
chip:
  evidence: "datasheet only: no kernel timings stand behind its constants, which are defaults or assumed"
  clock: 900 MHz
  kernel_latency: 0.2 us  # assumed: the schedule is static
  cores:
    count: 1
    tensor_units:
      {count: 4, kind: systolic, rows: 320, cols: 320, dataflow: ws, macs_per_cell: {int8: 1, fp16: 0.25}}
    vector_units: {lanes: 5120, special_lanes: 320, threads: 0}
    sram: {capacity: 220 MiB, bandwidth: 88900 B/cycle}
    tile_overhead: 0 cycles
  memory: {stacks: 0}
  power: {limit: 300 W, tensor_energy: 0.8 pJ/FLOP}  # the energy is assumed
  software: {train: ideal, infer: ideal}
  datasheet:
    int8: 750 TFLOP/s
    fp16: 188 TFLOP/s
    bandwidth: 80000 GB/s
    source: "Groq's spec sheet"
network:  # assumed: of 16 links, 7 stay in a node of eight and 4 leave it, at 12.5 GB/s
  - {name: node, topology: full-mesh, size: 8, link: {kind: ici, count: 7, bandwidth: 12.5 GB/s}}
  - {name: rack, topology: fat-tree, link: {kind: ici, count: 4, bandwidth: 12.5 GB/s}}
chip.silicon: {process: {kind: 14nm}, datapath_factor: 1.3, sram_factor: 1}  # assumed
chip.power.reference_switching_energy: 2.6
chip.datasheet.area_mm2: 725
