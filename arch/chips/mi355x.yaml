description: AMD Instinct MI355X
extends: cdna3
chip:
  evidence: "measured: the family's constants are calibrated with noisy (grade B) products on this chip and mi300x"
  clock: 2400 MHz
  cores:
    count: 256
    tensor_units:
      tile: {k: 32}  # unverified
      macs_per_cycle: {bf16: 512, fp16: 512, fp8: 1024, int8: 1024, fp4: 2048,
                       mxfp8: 1024, mxfp6: 2048, mxfp4: 2048}
      narrowest_sparsity: 1
    vector_units: {special_lanes: 32}
    sram: {capacity: 160 KiB, bandwidth: 256 B/cycle}
  memory: {kind: hbm3e, stacks: 8, stack: {capacity: 36 GiB, width: 1024 bit, pin_rate: 7.812 Gb/s}}
  power: {limit: 1400 W, reference_clock: 2400 MHz}
  datasheet:
    fp32: 157.3 TFLOP/s
    bf16: 2500 TFLOP/s
    fp16: 2500 TFLOP/s
    fp8: 5000 TFLOP/s
    int8: 5000 TFLOP/s
    fp4: 10100 TFLOP/s
    bandwidth: 8000 GB/s
    source: "AMD's CDNA 4 white paper; stas00/ml-engineering"
network: {xgmi: {link: {bandwidth: 76.5 GB/s}}}
chip.silicon: {process: {kind: 3nm}, base: {dies: 2}, enabled_share: 0.889}  # 32 of 36 cores a die (unverified)
chip.power.reference_switching_energy: 0.75
facility.host_power: 490 W  # assumed
