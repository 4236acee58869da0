# The cache size and the tf32, int8 and sparse rates are unverified.
description: NVIDIA A40
extends: ampere-graphics
chip:
  evidence: "measured: the family's constants are calibrated with products and vector operators on this chip"
  clock: 1740 MHz
  cores: {count: 84}
  memory: {kind: gddr6, stacks: 12, stack: {capacity: 4 GiB, width: 32 bit, pin_rate: 14.496 Gb/s}}
  power: {limit: 300 W}
  datasheet:
    fp32: 37.4 TFLOP/s
    bf16: 149.7 TFLOP/s
    fp16: 149.7 TFLOP/s
    bandwidth: 695.8 GB/s
    source: "voidful/gpu-info-api; RRZE-HPC/gpu-benches"
network:
  - {name: pcie, topology: switch, size: 8, link: {kind: pcie4}}
  - {name: ethernet, topology: fat-tree, link: {kind: roce, bandwidth: 100 Gb/s}}
# A node of eight and its 100 Gb/s a chip are assumed.
chip.memory.withheld: 0.062744  # the driver shows 46,068 MiB
facility.host_power: 105 W  # assumed
