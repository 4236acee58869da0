description: NVIDIA H100 SXM, 80 GB
extends: hopper
chip:
  evidence: "measured: the family's constants are calibrated with products, attention, experts and vector operators on this chip"
  memory: {kind: hbm3, stacks: 5, stack: {capacity: 16 GiB, width: 1024 bit, pin_rate: 5.238 Gb/s}}
  power: {limit: 700 W}
  datasheet:
    bandwidth: 3350 GB/s
    source: "stas00/ml-engineering; openxla/xla"
chip.datasheet.area_mm2: 814
chip.datasheet.rent_usd_per_hour: 2.69  # deploybase.ai, March 2026
chip.price.rent_markup: 2.369  # set to give that rent
chip.memory.withheld: 0.004407  # the driver shows 81,559 MiB
