description: NVIDIA L40S
extends: ada
chip:
  evidence: "measured: the family's constants are calibrated with products, attention and experts on this chip"
  clock: 2490 MHz
  cores: {count: 142, vector_units: {clock_ratio: 1.012}}
  memory: {kind: gddr6, stacks: 12, stack: {capacity: 4 GiB, width: 32 bit, pin_rate: 18.002 Gb/s}}
  power: {limit: 350 W}
  datasheet:
    fp32: 91.6 TFLOP/s
    tf32: 183 TFLOP/s
    bf16: 362.05 TFLOP/s
    fp16: 362.05 TFLOP/s
    fp8: 733 TFLOP/s
    int8: 733 TFLOP/s
    bandwidth: 864 GB/s
    source: "stas00/ml-engineering; ai-dynamo/aiconfigurator"
chip.datasheet.area_mm2: 608.5
chip.datasheet.rent_usd_per_hour: 0.79  # deploybase.ai, March 2026
chip.price.rent_markup: 2.23  # set to give that rent
chip.memory.withheld: 0.062744  # the driver shows 46,068 MiB
facility.host_power: 122 W  # assumed
