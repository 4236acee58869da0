description: Google TPU v5p
extends: tpu
chip:
  evidence: "inherited: no timings of its own; the constants are those of tpu-v6e, calibrated with products of one shape"
  clock: 1750 MHz
  cores:
    count: 2
    tensor_units: {macs_per_cell: {bf16: 1, fp8: 1, int8: 2, int4: 4}}
    sram: {capacity: 64 MiB}
  memory: {kind: hbm2e, stacks: 6, stack: {capacity: 16 GiB, width: 1024 bit, pin_rate: 3.6 Gb/s}}
  power: {limit: 450 W}  # assumed
  datasheet:
    bf16: 459 TFLOP/s
    fp8: 459 TFLOP/s
    int8: 918 TFLOP/s
    int4: 1840 TFLOP/s
    bandwidth: 2765 GB/s
    source: "Jouppi et al., arXiv 2606.15870; jax-ml/jax"
network:
  - {name: ici, topology: torus-3d, size: 8960, optical_cube: 4, link: {kind: ici, count: 6, bandwidth: 100 GB/s}}
  - {name: dcn, topology: fat-tree, rails: false, link: {kind: roce, bandwidth: 50 Gb/s}}
chip.datasheet.rent_usd_per_hour: 4.2  # a cloud price list
chip.price.rent_markup: 8.516  # set to give that rent
chip.power.reference_clock: 1750 MHz
facility.host_power: 158 W  # assumed
chip.software.pass_tokens: 256  # vLLM's default on this chip
