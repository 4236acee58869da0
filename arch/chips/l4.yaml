description: NVIDIA L4
extends: ada
chip:
  evidence: "measured: the family's constants are calibrated with fp32 products and vector operators on this chip, and with the L40S"
  clock: 2040 MHz
  cores: {count: 58}
  caches: {l2: {capacity: 48 MiB, bandwidth: 1024 B/cycle}}  # the rate is assumed
  memory: {kind: gddr6, stacks: 6, stack: {capacity: 4 GiB, width: 32 bit, pin_rate: 12.502 Gb/s}}
  power: {limit: 72 W, static: {base: 6 W, core: 0.015 W}}  # the static power is assumed
  datasheet:
    fp32: 30.3 TFLOP/s
    bf16: 121 TFLOP/s
    fp16: 121 TFLOP/s
    fp8: 242 TFLOP/s
    int8: 242 TFLOP/s
    bandwidth: 300 GB/s
    source: "ai-dynamo/aiconfigurator; voidful/gpu-info-api"
chip.datasheet.rent_usd_per_hour: 0.44  # deploybase.ai, March 2026
chip.price.rent_markup: 1.731  # set to give that rent
chip.memory.withheld: 0.062744  # the driver shows 23,034 MiB
facility.host_power: 25 W  # assumed
