# fp32 products run on the matrix units, at twice the 22.6 TFLOP/s of the vector lanes.
description: AMD Instinct MI210
extends: cdna2
chip:
  evidence: "measured: the family's constants are calibrated with fp32 products and vector operators on this chip"
  clock: 1700 MHz
  cores: {count: 104}
  memory: {kind: hbm2e, stacks: 4, stack: {capacity: 16 GiB, width: 1024 bit, pin_rate: 3.2 Gb/s}}
  power: {limit: 300 W}
  datasheet:
    fp32: 45.3 TFLOP/s
    bf16: 181 TFLOP/s
    fp16: 181 TFLOP/s
    int8: 181 TFLOP/s
    bandwidth: 1638.4 GB/s
    source: "ROCm/ROCm; voidful/gpu-info-api"
network:  # a hive of four is assumed
  - {name: xgmi, topology: full-mesh, size: 4, link: {kind: xgmi, count: 3, bandwidth: 50 GB/s, area_factor: 7.8}}
  - {name: ethernet, topology: fat-tree, link: {kind: roce, bandwidth: 200 Gb/s}}
chip.power.reference_clock: 1700 MHz
facility.host_power: 105 W  # assumed
# The interfaces are large, and only three of the die's links are used: LLMCompass gives the memory's
# 124 mm2 and the links' 88. The links' area_factor is set from that too.
chip.memory.stack.interface_mm2: 30
chip.datasheet.area_mm2: 720
