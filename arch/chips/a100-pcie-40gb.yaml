description: NVIDIA A100 PCIe, 40 GB
extends: ampere
chip:
  evidence: "measured: the family's constants are calibrated with fp32 products and vector operators on this chip, among others"
  memory: {kind: hbm2, stacks: 5, stack: {capacity: 8 GiB, width: 1024 bit, pin_rate: 2.43 Gb/s}}
  power: {limit: 250 W}
  datasheet:
    bandwidth: 1555 GB/s
    source: "stas00/ml-engineering; voidful/gpu-info-api"
network:
  - {name: pcie, topology: switch, size: 8, link: {kind: pcie4}}
  - {name: ethernet, topology: fat-tree, link: {kind: roce, bandwidth: 100 Gb/s}}
# A node of eight and its 100 Gb/s a chip are assumed.
chip.datasheet.area_mm2: 826
chip.datasheet.rent_usd_per_hour: 1.19  # deploybase.ai, March 2026
chip.price.rent_markup: 2.772  # set to give that rent
facility.host_power: 88 W  # assumed
