# Ampere's graphics dies (GA10x).
extends: nvidia
chip:
  cores:
    tensor_units: {macs_per_cycle: {tf32: 64, bf16: 128, fp16: 128, int8: 256}}
    vector_units: {threads: 1536}
    sram: {capacity: 100 KiB}
    port: 32 B/cycle
  caches:
    - {name: l2, capacity: 6 MiB, bandwidth: 1440 B/cycle, latency: 145 ns}
  power: {reference_clock: 1740 MHz, static: {base: 35 W, core: 0.3 W, stack: 1 W}}

chip.kernel_latency: 1.5 us  # fitted
chip.merge_latency: 1.5 us  # fitted
chip.overlap_loss: 0.12  # fitted
chip.cores.tensor_units.duty: 0.95  # fitted
chip.cores.bytes_in_flight: 48 KiB  # fitted
chip.cores.tile_overhead: 500 cycles  # fitted
chip.cores.row_sync: 300 cycles  # fitted
chip.caches.l2.retention: 0.6  # fitted
chip.memory.latency: 450 ns  # fitted
chip.memory.efficiency: 0.94  # fitted
chip.memory.turnaround: 0.05  # fitted
chip.memory.energy: 12 pJ/bit  # fitted
chip.power.window: 2 ms  # fitted
chip.power.tensor_energy: 1.3 pJ/FLOP  # fitted
