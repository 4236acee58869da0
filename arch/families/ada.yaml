# Ada Lovelace. The cache's rate and latency are the L40's, as measured by RRZE-HPC/gpu-benches.
extends: nvidia
chip:
  cores:
    tensor_units: {macs_per_cycle: {tf32: 64, bf16: 128, fp16: 128, fp8: 256, int8: 256}}
    vector_units: {threads: 1536}
    sram: {capacity: 100 KiB}
    port: 32 B/cycle
  caches:
    - {name: l2, capacity: 96 MiB, bandwidth: 2090 B/cycle, latency: 110 ns}
  power: {reference_clock: 2490 MHz, voltage_floor: 0.7, static: {base: 10 W, core: 0.25 W, stack: 1 W}}
network:
  - {name: pcie, topology: switch, size: 8, link: {kind: pcie4}}
  - {name: ethernet, topology: fat-tree, link: {kind: roce, bandwidth: 100 Gb/s}}
# A node of eight and its 100 Gb/s a chip are assumed.

chip.kernel_latency: 1.5 us  # fitted
chip.merge_latency: 1.5 us  # fitted
chip.overlap_loss: 0.12  # fitted
chip.cores.tensor_units.duty: 0.95  # fitted
chip.cores.bytes_in_flight: 48 KiB  # fitted
chip.cores.tile_overhead: 500 cycles  # fitted
chip.cores.row_sync: 300 cycles  # fitted
chip.cores.attention.ops_per_score: 6  # fitted
chip.cores.attention.overlap_loss: 0.5  # fitted
chip.cores.attention.tile_overhead: 3000 cycles  # fitted
chip.cores.attention.setup: 2 us  # fitted
chip.caches.l2.retention: 0.6  # fitted
chip.memory.latency: 300 ns  # fitted
chip.memory.efficiency: 0.94  # fitted
chip.memory.turnaround: 0.05  # fitted
chip.memory.energy: 12 pJ/bit  # fitted
chip.power.window: 2 ms  # fitted
chip.power.tensor_energy: 0.9 pJ/FLOP  # fitted
chip.power.narrowing: 0.5  # fitted
