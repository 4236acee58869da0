# Written by `show --yaml` of release 0.2.0, less the help beside each key.
name: "tpu-v5p"
description: "Google TPU v5p"
chip:
  name: "tpu-v5p"
  family: "tpu"
  evidence: "inherited: no timings of its own; the constants are those of tpu-v6e, fitted to products of one shape"
  clock: 1750 MHz
  cores:
    count: 2
    tensor_units:
      count: 4
      kind: systolic
      tile:
        m: 16
        n: 8
        k: 16
      group: 1
      macs_per_cycle:
        fp32: 0
        tf32: 0
        bf16: 0
        fp16: 0
        fp8: 0
        int8: 0
        fp4: 0
        int4: 0
      rows: 128
      cols: 128
      dataflow: ws
      double_buffered: true
      macs_per_cell:
        fp32: 0
        tf32: 0
        bf16: 1
        fp16: 0
        fp8: 1
        int8: 2
        fp4: 0
        int4: 4
      sparsity: 1
      asynchronous: true
      duty: 0.82
      narrow_duty: 1
      latency: 0 cycles
    vector_units:
      lanes: 4096
      special_lanes: 1024
      clock_ratio: 1
      threads: 0
      duty: 0.85
    sram:
      capacity: 65536 KiB
      bandwidth: 12288 B/cycle
    accumulators: 0 KiB
    port: 0 B/cycle
    bytes_in_flight: 0 KiB
    cluster: 1
    tile_overhead: 500 cycles
    row_sync: 300 cycles
    attention:
      ops_per_score: 6
      overlap_loss: 0.8
      tile_overhead: 1500 cycles
      setup: 2 us
      decode_overhead: 200 cycles
      decode_setup: 2 us
      latent_stream_duty: 1
      balanced: true
  caches: []
  memory:
    kind: "hbm2e"
    stacks: 6
    stack:
      capacity: 16 GiB
      width: 1024 bit
      pin_rate: 3.6 Gb/s
      channels: 8
      interface_mm2: 16
    usd_per_gb: 7
    latency: 449.99999999999994 ns
    refresh:
      interval: 3900 ns
      stall: 100 ns
    efficiency: 0.981
    panel_efficiency: 1
    turnaround: 0.05
    energy: 8.4 pJ/bit
  power:
    limit: 450 W
    static:
      base: 40 W
      core: 15 W
      stack: 4 W
    reference_clock: 0 MHz
    reference_switching_energy: 1
    voltage_floor: 0.65
    window: 2 ms
    tensor_energy: 0.3 pJ/FLOP
    narrowing: 0.5
    vector_energy: 3 pJ/FLOP
    sram_energy: 0.2 pJ/bit
  kernel_latency: 1.5 us
  merge_latency: 1.5 us
  overlap_loss: 0.111
  driver_factor: 1
  software:
    train: "xla"
    infer: "xla"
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
    enabled_share: 1
    datapath_factor: 3
    sram_factor: 3
    control_transistors: 200000000
    registers: 0 KiB
    uncore_share: 0.08
    package_usd_per_mm2: 0.25
  price:
    markup: 50.8
    rent_markup: 2
  datasheet:
    fp32: 0 TFLOP/s
    tf32: 0 TFLOP/s
    bf16: 459 TFLOP/s
    fp16: 0 TFLOP/s
    fp8: 459 TFLOP/s
    int8: 918 TFLOP/s
    fp4: 0 TFLOP/s
    int4: 1840 TFLOP/s
    bandwidth: 2765 GB/s
    area_mm2: 0
    rent_usd_per_hour: 4.2
    deviation: ""
    source: "Jouppi et al., arXiv 2606.15870; jax-ml/jax"
chips: 1
network:
  - name: "ici"
    topology: torus-3d
    size: 8960
    link:
      kind: "ici"
      count: 6
      bandwidth: 100 GB/s
      latency: 1 us
      setup: 2 us
      chunk_overhead: 0.2 us
      efficiency: 0.9
      power: 1 W
      pair_loss: 0
      reduction_efficiency: 0
    nics_per_node: 0
    oversubscription: 1
    rails: true
    shape: ""
    wraparound: true
    optical_cube: 4
    degraded_link: 1
  - name: "dcn"
    topology: fat-tree
    size: 0
    link:
      kind: "roce"
      count: 1
      bandwidth: 6.25 GB/s
      latency: 12.5 us
      setup: 8 us
      chunk_overhead: 23.8 us
      efficiency: 0.988
      power: 25 W
      pair_loss: 0
      reduction_efficiency: 0
    nics_per_node: 0
    oversubscription: 1
    rails: false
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
