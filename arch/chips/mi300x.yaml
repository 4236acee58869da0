description: AMD Instinct MI300X
extends: cdna3
chip:
  evidence: "measured: the family's constants are calibrated with noisy (grade B) products on this chip and mi355x"
  clock: 2100 MHz
  cores:
    count: 304
    tensor_units: {macs_per_cycle: {tf32: 128, bf16: 256, fp16: 256, fp8: 512, int8: 512}}
  memory: {kind: hbm3, stacks: 8, stack: {capacity: 24 GiB, width: 1024 bit, pin_rate: 5.2 Gb/s}}
  power: {limit: 750 W}
  datasheet:
    fp32: 163.4 TFLOP/s
    tf32: 653.7 TFLOP/s
    bf16: 1307.4 TFLOP/s
    fp16: 1307.4 TFLOP/s
    fp8: 2614.9 TFLOP/s
    int8: 2614.9 TFLOP/s
    bandwidth: 5300 GB/s
    source: "ROCm/ROCm; stas00/ml-engineering"
chip.datasheet.rent_usd_per_hour: 1.99  # a cloud price list
chip.price.rent_markup: 1.483  # set to give that rent
facility.host_power: 262 W  # assumed
