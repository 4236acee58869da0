# Written by `show --yaml` of release 0.2.0, less the help beside each key.
name: "dgx-h100"
description: "Eight H100s on NVSwitch, with an InfiniBand port each"
chip:
  name: "h100-sxm"
  family: "hopper"
  evidence: "measured: the family's constants are fitted to products, attention, experts and vector operators on this chip"
  clock: 1830 MHz
  cores:
    count: 132
    tensor_units:
      count: 4
      kind: mma
      tile:
        m: 16
        n: 8
        k: 16
      group: 4
      macs_per_cycle:
        fp32: 0
        tf32: 256
        bf16: 512
        fp16: 512
        fp8: 1024
        int8: 1024
        fp4: 0
        int4: 0
      rows: 128
      cols: 128
      dataflow: ws
      double_buffered: true
      macs_per_cell:
        fp32: 0
        tf32: 0
        bf16: 0
        fp16: 0
        fp8: 0
        int8: 0
        fp4: 0
        int4: 0
      sparsity: 2
      asynchronous: true
      duty: 0.991
      narrow_duty: 0.983
      latency: 28.3 cycles
    vector_units:
      lanes: 128
      special_lanes: 16
      clock_ratio: 1.082
      threads: 2048
      duty: 0.85
    sram:
      capacity: 228 KiB
      bandwidth: 128 B/cycle
    accumulators: 160 KiB
    port: 64 B/cycle
    bytes_in_flight: 33.4 KiB
    cluster: 2
    tile_overhead: 1450 cycles
    row_sync: 2780 cycles
    attention:
      ops_per_score: 11.3
      overlap_loss: 0.708
      tile_overhead: 7580 cycles
      setup: 6.11 us
      decode_overhead: 7800 cycles
      decode_setup: 4.19 us
      latent_stream_duty: 1
      balanced: true
  caches:
    - name: "l2"
      capacity: 50 MiB
      bandwidth: 5120 B/cycle
      latency: 150 ns
      slices: 2
      retention: 0.206
      energy: 2 pJ/bit
  memory:
    kind: "hbm3"
    stacks: 5
    stack:
      capacity: 16 GiB
      width: 1024 bit
      pin_rate: 5.238 Gb/s
      channels: 16
      interface_mm2: 15
    usd_per_gb: 10
    latency: 658 ns
    refresh:
      interval: 3900 ns
      stall: 100 ns
    efficiency: 0.998
    panel_efficiency: 0.926
    turnaround: 0.047
    energy: 6.8 pJ/bit
  power:
    limit: 700 W
    static:
      base: 50 W
      core: 0.4 W
      stack: 4 W
    reference_clock: 1830 MHz
    reference_switching_energy: 1
    voltage_floor: 0.65
    window: 1.47 ms
    tensor_energy: 0.889 pJ/FLOP
    narrowing: 0.606
    vector_energy: 3 pJ/FLOP
    sram_energy: 0.2 pJ/bit
  kernel_latency: 1.27 us
  merge_latency: 2 us
  overlap_loss: 0.268
  driver_factor: 1
  software:
    train: "megatron"
    infer: "vllm"
  silicon:
    process:
      kind: "5nm"
      transistors_per_mm2: 138200000
      sram_mm2_per_mib: 0.41
      serdes_mm2: 0.97
      wafer_usd: 16988
      defects_per_cm2: 0.11
      switching_energy: 1
    dies: 1
    enabled_share: 0.917
    datapath_factor: 3
    sram_factor: 4.2
    control_transistors: 200000000
    registers: 256 KiB
    uncore_share: 0.08
    package_usd_per_mm2: 0.25
  price:
    markup: 22.4
    rent_markup: 2
  datasheet:
    fp32: 67 TFLOP/s
    tf32: 494.5 TFLOP/s
    bf16: 989.4 TFLOP/s
    fp16: 989.4 TFLOP/s
    fp8: 1979 TFLOP/s
    int8: 1979 TFLOP/s
    fp4: 0 TFLOP/s
    int4: 0 TFLOP/s
    bandwidth: 3350 GB/s
    area_mm2: 814
    rent_usd_per_hour: 2.69
    deviation: ""
    source: "stas00/ml-engineering; openxla/xla"
chips: 8
network:
  - name: "nvlink"
    topology: switch
    size: 8
    link:
      kind: "nvlink4"
      count: 18
      bandwidth: 25 GB/s
      latency: 0.803 us
      setup: 3.26 us
      chunk_overhead: 1.14 us
      efficiency: 0.863
      power: 3 W
      pair_loss: 0.118
      reduction_efficiency: 0.669
    nics_per_node: 0
    oversubscription: 1
    rails: true
    shape: ""
    wraparound: true
    optical_cube: 0
    degraded_link: 1
  - name: "infiniband"
    topology: fat-tree
    size: 0
    link:
      kind: "infiniband-ndr"
      count: 1
      bandwidth: 50 GB/s
      latency: 6.74 us
      setup: 8 us
      chunk_overhead: 1.9 us
      efficiency: 0.94
      power: 25 W
      pair_loss: 0
      reduction_efficiency: 0
    nics_per_node: 0
    oversubscription: 1
    rails: true
    shape: ""
    wraparound: true
    optical_cube: 0
    degraded_link: 1
reliability:
  chip_mtbf: 50700 h
  restart: 10 min
  chip_storage_bandwidth: 1 GB/s
  storage_bandwidth: 2000 GB/s
  slow_chip: 1
facility:
  host_share: 0.35
  idle_reserve: 0.12
  pue: 1.09
  rack_chips: 32
  usd_per_kwh: 0.08
  lifetime: 1461 days
  upkeep_share: 0.1
  purchase_usd: 0
  rent_usd_per_hour: 0
