description: NVIDIA A100 SXM, 80 GB
extends: ampere
chip:
  evidence: "measured: the family's constants are calibrated with products, attention, experts and vector operators on this chip"
  memory: {kind: hbm2e, stacks: 5, stack: {capacity: 16 GiB, width: 1024 bit, pin_rate: 3.186 Gb/s}}
  power: {limit: 400 W}
  datasheet:
    bandwidth: 2039 GB/s
    source: "stas00/ml-engineering; ai-dynamo/aiconfigurator"
chip.datasheet.area_mm2: 826
chip.datasheet.rent_usd_per_hour: 1.39  # deploybase.ai, March 2026
chip.price.rent_markup: 2.068  # set to give that rent
facility.host_power: 140 W  # assumed
chip.software.pass_tokens: 2048  # vLLM treats an A100 as a small chip, whatever its memory
