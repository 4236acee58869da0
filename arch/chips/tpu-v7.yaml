# Each die holds one core and 96 GiB, and is a device to the software. Google lists two arrays a core,
# which would need 4.4 GHz, so four are assumed. The clock is solved from the fp8 peak, and the pin
# rate from the bandwidth. The process and the scratchpad's rate are assumed to be the family's. The
# four sparse cores are not described.
description: Google TPU v7 (Ironwood)
extends: tpu
chip:
  evidence: "inherited: no timings of its own; the constants are those of tpu-v6e, calibrated with products of one shape"
  clock: 2200 MHz
  cores:
    count: 2
    tensor_units: {rows: 256, cols: 256, macs_per_cell: {bf16: 1, fp8: 2}}
    vector_units: {lanes: 16384, special_lanes: 4096}  # 16 x 256 with four ALUs; the exponential rate is assumed
    sram: {capacity: 64 MiB}
  silicon: {dies: 2}
  # Google gives the rate as six times one link's. The kind is assumed.
  die_link: {kind: ucie-advanced, bandwidth: 600 GB/s, data: local, devices: several}
  memory: {kind: hbm3e, stacks: 8, stack: {capacity: 24 GiB, width: 1024 bit, pin_rate: 7.207 Gb/s}}
  host_link: 63 GB/s  # assumed to be PCIe 5 x16
  power:  # the limit and the energies are assumed
    {limit: 1000 W, reference_clock: 2200 MHz, reference_switching_energy: 1,
     tensor_energy: 0.27 pJ/FLOP, clock_energy: 1 pJ}
  datasheet:
    bf16: 2307 TFLOP/s
    fp8: 4614 TFLOP/s
    bandwidth: 7380 GB/s
    source: "Google's TPU7x documentation; Jouppi et al., arXiv 2606.15870; jax-ml/jax"
network:
  - {name: ici, topology: torus-3d, size: 9216, optical_cube: 4, link: {kind: ici, count: 6, bandwidth: 100 GB/s}}
  - {name: dcn, topology: fat-tree, rails: false, link: {kind: roce, bandwidth: 100 Gb/s}}
facility:
  host_power: 300 W  # assumed: four chips share a host
  rack_chips: 64  # Hot Chips 2025, second-hand
