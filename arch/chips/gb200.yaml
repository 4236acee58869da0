description: One Blackwell GPU of a GB200, 186 GB
extends: blackwell
chip:
  evidence: "measured: the family's constants are calibrated with products, attention and experts on this chip and b200"
  clock: 2008 MHz
  cores: {count: 152, vector_units: {clock_ratio: 1.027}}
  caches: {l2: {capacity: 129.25 MiB}}
  memory: {kind: hbm3e, stacks: 8, stack: {capacity: 23.25 GiB, width: 992 bit, pin_rate: 7.992 Gb/s}}
  power: {limit: 1200 W}
  datasheet:
    fp32: 80 TFLOP/s
    tf32: 1250.0 TFLOP/s
    bf16: 2500 TFLOP/s
    fp16: 2500 TFLOP/s
    fp8: 5000 TFLOP/s
    int8: 5000 TFLOP/s
    fp4: 10000 TFLOP/s
    bandwidth: 8000 GB/s
    source: "openxla/xla; ai-dynamo/aiconfigurator"
network: {nvlink: {size: 72}}
facility.rack_chips: 72
facility.host_power: 420 W  # assumed
# Two GPUs share a Grace CPU, whose 480 GB make the rack's 17 TB. Each is assumed to get half of the
# 450 GB/s of its link.
chip.memory_tiers:
  - {name: grace, kind: host-lpddr, capacity: 240 GB, bandwidth: 225 GB/s}
