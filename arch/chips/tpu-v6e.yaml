# Google lists two arrays, which would need 3.5 GHz; four at 1750 MHz are assumed. The memory
# generation and stack count are unverified.
description: Google TPU v6e (Trillium)
extends: tpu
chip:
  evidence: "measured: the family's constants are calibrated with products of one weight shape on this chip"
  clock: 1750 MHz
  cores:
    count: 1
    tensor_units: {rows: 256, cols: 256, macs_per_cell: {bf16: 1, fp8: 1, int8: 2, int4: 4}}
    sram: {capacity: 128 MiB}
  memory: {kind: hbm3, stacks: 2, stack: {capacity: 16 GiB, width: 1024 bit, pin_rate: 6.406 Gb/s}}
  power: {limit: 500 W}  # assumed
  datasheet:
    bf16: 918 TFLOP/s
    fp8: 918 TFLOP/s
    int8: 1836 TFLOP/s
    int4: 3680 TFLOP/s
    bandwidth: 1640 GB/s
    source: "jax-ml/jax; stas00/ml-engineering"
network:
  - {name: ici, topology: torus-2d, size: 256, link: {kind: ici, count: 4, bandwidth: 100 GB/s}}
  - {name: dcn, topology: fat-tree, rails: false, link: {kind: roce, bandwidth: 100 Gb/s}}
chip.datasheet.rent_usd_per_hour: 2.7  # a cloud price list
chip.price.rent_markup: 6.238  # set to give that rent
chip.power.reference_clock: 1750 MHz
facility.host_power: 175 W  # assumed
chip.host_link: 32 GB/s  # jax-ml/scaling-book
chip.software.pass_tokens: 1024  # vLLM's default on this chip
