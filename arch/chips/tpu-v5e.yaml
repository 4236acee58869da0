# The stack count is unverified, and the pin rate that it gives needs HBM2e.
description: Google TPU v5e
extends: tpu
chip:
  evidence: "inherited: no timings of its own; the constants are those of tpu-v6e, calibrated with products of one shape"
  clock: 1500 MHz
  cores:
    count: 1
    tensor_units: {macs_per_cell: {bf16: 1, int8: 2, int4: 4}}
    sram: {capacity: 128 MiB}
  memory: {kind: hbm2e, stacks: 2, stack: {capacity: 8 GiB, width: 1024 bit, pin_rate: 3.203 Gb/s}}
  power: {limit: 200 W}  # assumed
  datasheet:
    bf16: 197 TFLOP/s
    int8: 394 TFLOP/s
    int4: 788 TFLOP/s
    bandwidth: 820 GB/s
    source: "jax-ml/jax; jax-ml/scaling-book"
network:
  - {name: ici, topology: torus-2d, size: 256, link: {kind: ici, count: 4, bandwidth: 50 GB/s}}
  - {name: dcn, topology: fat-tree, rails: false, link: {kind: roce, bandwidth: 25 Gb/s}}
chip.datasheet.rent_usd_per_hour: 1.2  # a cloud price list
chip.price.rent_markup: 4.529  # set to give that rent
chip.power.reference_clock: 1500 MHz
facility.host_power: 70 W  # assumed
chip.software.pass_tokens: 512  # vLLM's default on this chip
