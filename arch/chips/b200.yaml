description: NVIDIA B200 (HGX), 180 GB
extends: blackwell
chip:
  evidence: "measured: the family's constants are calibrated with products, attention and experts on this chip and gb200"
  clock: 1856 MHz
  cores: {count: 148, vector_units: {clock_ratio: 1.059}}
  memory: {kind: hbm3e, stacks: 8, stack: {capacity: 22.5 GiB, width: 960 bit, pin_rate: 7.992 Gb/s}}
  power: {limit: 1000 W}
  datasheet:
    fp32: 75 TFLOP/s
    tf32: 1125.0 TFLOP/s
    bf16: 2250 TFLOP/s
    fp16: 2250 TFLOP/s
    fp8: 4500 TFLOP/s
    int8: 4500 TFLOP/s
    fp4: 9000 TFLOP/s
    bandwidth: 7700 GB/s
    source: "openxla/xla; ai-dynamo/aiconfigurator"
chip.datasheet.area_mm2: 1600  # analysts' estimate
chip.datasheet.rent_usd_per_hour: 5.98  # deploybase.ai, March 2026
facility.host_power: 350 W  # assumed
