# The H100's die. Its tensor peak is quoted at 1830 MHz and its vector peak at 1980 (openxla/xla).
# The cache's rate is a little under the 9.7 TB/s of RRZE-HPC/gpu-benches. The accumulators are the share of the registers
# that a product can use (assumed).
extends: nvidia
chip:
  clock: 1830 MHz
  cores:
    count: 132
    tensor_units:
      group: 4  # the four units issue one 64-row instruction
      asynchronous: true
      macs_per_cycle: {tf32: 256, bf16: 512, fp16: 512, fp8: 1024, int8: 1024}
    vector_units: {clock_ratio: 1.082}
    sram: {capacity: 228 KiB}
    accumulators: 160 KiB
    cluster: 2
  caches:
    - {name: l2, capacity: 50 MiB, bandwidth: 5120 B/cycle, latency: 150 ns, slices: 2}
  power: {reference_clock: 1830 MHz, static: {base: 50 W, core: 0.4 W, stack: 4 W}}
  datasheet:
    {fp32: 67 TFLOP/s, tf32: 494.5 TFLOP/s, bf16: 989.4 TFLOP/s, fp16: 989.4 TFLOP/s,
     fp8: 1979 TFLOP/s, int8: 1979 TFLOP/s}
network:
  - {name: nvlink, topology: switch, size: 8, link: {kind: nvlink4, count: 18}}
  - {name: infiniband, topology: fat-tree, link: {kind: infiniband-ndr}}

chip.kernel_latency: 1.27 us  # fitted
chip.merge_latency: 2.49 us  # fitted
chip.overlap_loss: 0.271  # fitted
chip.cores.tensor_units.duty: 1  # fitted
chip.cores.tensor_units.narrow_duty: 0.986  # fitted
chip.cores.tensor_units.latency: 30.1 cycles  # fitted
chip.cores.bytes_in_flight: 29.4 KiB  # fitted
chip.cores.tile_overhead: 2020 cycles  # fitted
chip.cores.row_sync: 2720 cycles  # fitted
chip.cores.attention.ops_per_score: 9.76  # fitted
chip.cores.attention.overlap_loss: 0.854  # fitted
chip.cores.attention.tile_overhead: 7810 cycles  # fitted
chip.cores.attention.setup: 5.96 us  # fitted
chip.cores.attention.decode_overhead: 6870 cycles  # fitted
chip.cores.attention.decode_setup: 5.01 us  # fitted
chip.caches.l2.retention: 0.161  # fitted
chip.memory.latency: 658 ns  # fitted
chip.memory.efficiency: 1  # fitted
chip.memory.panel_efficiency: 0.919  # fitted
chip.memory.turnaround: 0.052  # fitted
chip.power.window: 1.45 ms  # fitted
chip.power.tensor_energy: 0.871 pJ/FLOP  # fitted
chip.power.narrowing: 0.623  # fitted
