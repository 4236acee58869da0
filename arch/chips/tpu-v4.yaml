# The data-centre network is assumed to be as on v5p.
description: Google TPU v4
extends: tpu
chip:
  evidence: "inherited: no timings of its own; the constants are those of tpu-v6e, calibrated with products of one shape"
  clock: 1050 MHz
  cores:
    count: 2
    tensor_units: {macs_per_cell: {bf16: 1, int8: 1}}
    vector_units: {lanes: 2048}
    sram: {capacity: 16 MiB}
  caches:
    - {name: cmem, capacity: 128 MiB, bandwidth: 4096 B/cycle, energy: 0.5 pJ/bit}  # the rate is assumed
  memory: {kind: hbm2, stacks: 4, stack: {capacity: 8 GiB, width: 1024 bit, pin_rate: 2.344 Gb/s}}
  power: {limit: 250 W}  # assumed
  datasheet:
    bf16: 275 TFLOP/s
    int8: 275 TFLOP/s
    bandwidth: 1200 GB/s
    source: "Jouppi et al., arXiv 2606.15870; jax-ml/jax"
network:
  - {name: ici, topology: torus-3d, size: 4096, optical_cube: 4, link: {kind: ici, count: 6, bandwidth: 50 GB/s}}
  - {name: dcn, topology: fat-tree, rails: false, link: {kind: roce, bandwidth: 50 Gb/s}}
chip.silicon: {process: {kind: 7nm}}
chip.power.reference_switching_energy: 1.43
chip.power.reference_clock: 1050 MHz
facility.host_power: 88 W  # assumed
