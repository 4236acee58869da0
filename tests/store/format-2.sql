-- A database that release 0.2.0 wrote: a run each of training, inference, serving and a graph, a
-- sweep and a search. Every later release must open it.
PRAGMA application_id = 1380206419;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE studies (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  signature TEXT UNIQUE,
  created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
, about TEXT);
INSERT INTO studies VALUES(1,'sweep','llama-3.2-1b on dgx-h100','4f2e2106-1487-5615-84df-3dfab88f7123','2026-12-25T16:49:40Z',replace('{\n  "name": "llama-3.2-1b on dgx-h100",\n  "description": "",\n  "note": "",\n  "size": 2,\n  "keys": [\n    "chip.memory.stacks"\n  ],\n  "sampled": false,\n  "objectives": [\n    {\n      "metric": "useful_tokens_per_s",\n      "maximize": true\n    }\n  ],\n  "require": [],\n  "show": []\n}\n','\n',char(10)));
INSERT INTO studies VALUES(2,'search','llama-3.2-1b on dgx-h100',NULL,'2026-12-25T16:49:40Z',replace('{\n  "plans_considered": 747,\n  "plans_simulated": 219,\n  "rejected": {\n    "memory": 0,\n    "slower_by_bound": 528\n  },\n  "points": [\n    {\n      "settings": {\n        "plan.tp": 1,\n        "plan.cp": 1,\n        "plan.pp": 1,\n        "plan.vpp": 1,\n        "plan.dp": 8,\n        "plan.ep": 1,\n        "plan.expert_tp": 1,\n        "plan.micro_batch": 2,\n        "plan.zero": 1,\n        "plan.fsdp_shard": 8,\n        "plan.sequence_parallel": false,\n        "plan.recompute": "none",\n        "plan.schedule": "1f1b",\n        "plan.order": "tp-cp-dp-pp"\n      },\n      "chips": 8,\n      "fits": true,\n      "time_s": 0.19266398587645228,\n      "tokens_per_s": 340156.98212547944,\n      "flops_per_chip": 349510613377454.1,\n      "flops_per_chip_palm": 383743576657625.25,\n      "mfu": 0.3532444924412362,\n      "mfu_palm": 0.3878431720687533,\n      "memory_total_bytes": 22967204864.0,\n      "memory_capacity_bytes": 85899345920.0,\n      "goodput": 0.9995382700818672,\n      "run_time_s": 2941.2178087468287,\n      "chip_hours": 6.5360395749929525,\n      "useful_tokens_per_s": 340156.98212547944,\n      "tokens_per_s_per_chip": 42519.62276568493,\n      "memory_weights_bytes": 2471628800.0,\n      "memory_state_bytes": 9268608000.0,\n      "model_flops": 8.220097505057046e+18,\n      "marketed_chip_hours": 1.153876965491417,\n      "compute_bound_share": 0.5651091281002353,\n      "memory_bound_share": 0.16515803258386275,\n      "product_flop_share": 0.994631475607501,\n      "product_time_share": 0.7738388887306032,\n      "peak_flops": 989429760000000.0,\n      "marketed_flops": 1.97885952e+15,\n      "memory_bandwidth": 3352320000000.0005,\n      "operand_reuse": 10.666666666666666,\n      "energy_j": 1436.5497569108793,\n      "joules_per_token": 0.02192000971848876,\n      "power_w": 7456.244354002316,\n      "chip_power_w": 464.4588337567902,\n      "power_limit_w": 700.0,\n      "rack_power_w": 33568.0,\n      "chip_energy_share": 0.4983300564794188,\n      "host_energy_share": 0.3208049369675012,\n      "area_mm2": 792.8544447237184,\n      "chip_cost_usd": 1403.3086181557537,\n      "chip_price_usd": 31434.113046688883,\n      "rent_usd_per_hour": 2.6930846751405677,\n      "own_usd_per_hour": 1.329631981110307,\n      "break_even_use": 0.4793045185654718,\n      "cost_usd": 0.0011530231729230498,\n      "usd_per_million_tokens": 0.01759373737980728,\n      "run_cost_usd": 17.60210801552579,\n      "tpp": 15830.87616,\n      "performance_density": 19.96693878094673,\n      "io_bandwidth": 900000000000.0,\n      "bound": "compute",\n      "plan": {\n        "tp": 1,\n        "cp": 1,\n        "pp": 1,\n        "vpp": 1,\n        "dp": 8,\n        "ep": 1,\n        "expert_tp": 1,\n        "micro_batch": 2,\n        "zero": 1,\n        "fsdp_shard": 8,\n        "sequence_parallel": false,\n        "recompute": "none",\n        "schedule": "1f1b",\n        "order": "tp-cp-dp-pp"\n      },\n      "gap": [\n        {\n          "cause": "marketed",\n          "flops_per_chip": 1.97885952e+15,\n          "time_s": 0.03402874595131644\n        },\n        {\n          "cause": "dense",\n          "flops_per_chip": 989429760000000.0,\n          "time_s": 0.03402874595131644\n        },\n        {\n          "cause": "power",\n          "flops_per_chip": 865548815432413.4,\n          "time_s": 0.00974067115739399\n        },\n        {\n          "cause": "quantisation",\n          "flops_per_chip": 761816130393063.8,\n          "time_s": 0.010593386019775991\n        },\n        {\n          "cause": "memory",\n          "flops_per_chip": 668938237535847.1,\n          "time_s": 0.012272614068466076\n        },\n        {\n          "cause": "vector",\n          "flops_per_chip": 494875323452719.8,\n          "time_s": 0.03540669083897266\n        },\n        {\n          "cause": "launch",\n          "flops_per_chip": 390719319062409.44,\n          "time_s": 0.036273088567255196\n        },\n        {\n          "cause": "recompute",\n          "flops_per_chip": 388215529903988.25,\n          "time_s": 0.0011115291935750952\n        },\n        {\n          "cause": "data_parallel",\n          "flops_per_chip": 369487143097702.06,\n          "time_s": 0.008792027623287929\n        },\n        {\n          "cause": "imbalance",\n          "flops_per_chip": 352698528160918.3,\n          "time_s": 0.008675066227499324\n        },\n        {\n          "cause": "optimizer",\n          "flops_per_chip": 349510613377454.1,\n          "time_s": 0.0017414202775931137\n        },\n        {\n          "cause": "achieved",\n          "flops_per_chip": 349510613377454.1,\n          "time_s": 0.0\n        }\n      ]\n    },\n    {\n      "settings": {\n        "plan.tp": 1,\n        "plan.cp": 1,\n        "plan.pp": 1,\n        "plan.vpp": 1,\n        "plan.dp": 8,\n        "plan.ep": 1,\n        "plan.expert_tp": 1,\n        "plan.micro_batch": 2,\n        "plan.zero": 2,\n        "plan.fsdp_shard": 8,\n        "plan.sequence_parallel": false,\n        "plan.recompute": "none",\n        "plan.schedule": "1f1b",\n        "plan.order": "tp-cp-dp-pp"\n      },\n      "chips": 8,\n      "fits": true,\n      "time_s": 0.19266398587645228,\n      "tokens_per_s": 340156.98212547944,\n      "flops_per_chip": 349510613377454.1,\n      "flops_per_chip_palm": 383743576657625.25,\n      "mfu": 0.3532444924412362,\n      "mfu_palm": 0.3878431720687533,\n      "memory_total_bytes": 18641862656.0,\n      "memory_capacity_bytes": 85899345920.0,\n      "goodput": 0.9995382700818672,\n      "run_time_s": 2941.2178087468287,\n      "chip_hours": 6.5360395749929525,\n      "useful_tokens_per_s": 340156.98212547944,\n      "tokens_per_s_per_chip": 42519.62276568493,\n      "memory_weights_bytes": 2471628800.0,\n      "memory_state_bytes": 4943257600.0,\n      "model_flops": 8.220097505057046e+18,\n      "marketed_chip_hours": 1.153876965491417,\n      "compute_bound_share": 0.5651091281002353,\n      "memory_bound_share": 0.16515803258386275,\n      "product_flop_share": 0.994631475607501,\n      "product_time_share": 0.7738388887306032,\n      "peak_flops": 989429760000000.0,\n      "marketed_flops": 1.97885952e+15,\n      "memory_bandwidth": 3352320000000.0005,\n      "operand_reuse": 10.666666666666666,\n      "energy_j": 1436.5497569108793,\n      "joules_per_token": 0.02192000971848876,\n      "power_w": 7456.244354002316,\n      "chip_power_w": 464.4588337567902,\n      "power_limit_w": 700.0,\n      "rack_power_w": 33568.0,\n      "chip_energy_share": 0.4983300564794188,\n      "host_energy_share": 0.3208049369675012,\n      "area_mm2": 792.8544447237184,\n      "chip_cost_usd": 1403.3086181557537,\n      "chip_price_usd": 31434.113046688883,\n      "rent_usd_per_hour": 2.6930846751405677,\n      "own_usd_per_hour": 1.329631981110307,\n      "break_even_use": 0.4793045185654718,\n      "cost_usd": 0.0011530231729230498,\n      "usd_per_million_tokens": 0.01759373737980728,\n      "run_cost_usd": 17.60210801552579,\n      "tpp": 15830.87616,\n      "performance_density": 19.96693878094673,\n      "io_bandwidth": 900000000000.0,\n      "bound": "compute",\n      "plan": {\n        "tp": 1,\n        "cp": 1,\n        "pp": 1,\n        "vpp": 1,\n        "dp": 8,\n        "ep": 1,\n        "expert_tp": 1,\n        "micro_batch": 2,\n        "zero": 2,\n        "fsdp_shard": 8,\n        "sequence_parallel": false,\n        "recompute": "none",\n        "schedule": "1f1b",\n        "order": "tp-cp-dp-pp"\n      },\n      "gap": [\n        {\n          "cause": "marketed",\n          "flops_per_chip": 1.97885952e+15,\n          "time_s": 0.03402874595131644\n        },\n        {\n          "cause": "dense",\n          "flops_per_chip": 989429760000000.0,\n          "time_s": 0.03402874595131644\n        },\n        {\n          "cause": "power",\n          "flops_per_chip": 865548815432413.4,\n          "time_s": 0.00974067115739399\n        },\n        {\n          "cause": "quantisation",\n          "flops_per_chip": 761816130393063.8,\n          "time_s": 0.010593386019775991\n        },\n        {\n          "cause": "memory",\n          "flops_per_chip": 668938237535847.1,\n          "time_s": 0.012272614068466076\n        },\n        {\n          "cause": "vector",\n          "flops_per_chip": 494875323452719.8,\n          "time_s": 0.03540669083897266\n        },\n        {\n          "cause": "launch",\n          "flops_per_chip": 390719319062409.44,\n          "time_s": 0.036273088567255196\n        },\n        {\n          "cause": "recompute",\n          "flops_per_chip": 388215529903988.25,\n          "time_s": 0.0011115291935750952\n        },\n        {\n          "cause": "data_parallel",\n          "flops_per_chip": 369487143097702.06,\n          "time_s": 0.008792027623287929\n        },\n        {\n          "cause": "imbalance",\n          "flops_per_chip": 352698528160918.3,\n          "time_s": 0.008675066227499324\n        },\n        {\n          "cause": "optimizer",\n          "flops_per_chip": 349510613377454.1,\n          "time_s": 0.0017414202775931137\n        },\n        {\n          "cause": "achieved",\n          "flops_per_chip": 349510613377454.1,\n          "time_s": 0.0\n        }\n      ]\n    }\n  ],\n  "oversized": [],\n  "unworkable": []\n}\n','\n',char(10)));
CREATE TABLE descriptions (
  id INTEGER PRIMARY KEY,
  yaml TEXT NOT NULL UNIQUE
);
INSERT INTO descriptions VALUES(1,replace('name: "dgx-h100"\ndescription: "Eight H100s on NVSwitch, with an InfiniBand port each"\nchip:\n  name: "h100-sxm"\n  family: "hopper"\n  evidence: "measured: the family''s constants are fitted to products, attention, experts and vector operators on this chip"\n  clock: 1830 MHz\n  cores:\n    count: 132\n    tensor_units:\n      count: 4\n      kind: mma\n      tile:\n        m: 16\n        n: 8\n        k: 16\n      group: 4\n      macs_per_cycle:\n        fp32: 0\n        tf32: 256\n        bf16: 512\n        fp16: 512\n        fp8: 1024\n        int8: 1024\n        fp4: 0\n        int4: 0\n      rows: 128\n      cols: 128\n      dataflow: ws\n      double_buffered: true\n      macs_per_cell:\n        fp32: 0\n        tf32: 0\n        bf16: 0\n        fp16: 0\n        fp8: 0\n        int8: 0\n        fp4: 0\n        int4: 0\n      sparsity: 2\n      asynchronous: true\n      duty: 0.991\n      narrow_duty: 0.983\n      latency: 28.3 cycles\n    vector_units:\n      lanes: 128\n      special_lanes: 16\n      clock_ratio: 1.082\n      threads: 2048\n      duty: 0.85\n    sram:\n      capacity: 228 KiB\n      bandwidth: 128 B/cycle\n    accumulators: 160 KiB\n    port: 64 B/cycle\n    bytes_in_flight: 33.4 KiB\n    cluster: 2\n    tile_overhead: 1450 cycles\n    row_sync: 2780 cycles\n    attention:\n      ops_per_score: 11.3\n      overlap_loss: 0.708\n      tile_overhead: 7580 cycles\n      setup: 6.11 us\n      decode_overhead: 7800 cycles\n      decode_setup: 4.19 us\n      latent_stream_duty: 1\n      balanced: true\n  caches:\n    - name: "l2"\n      capacity: 50 MiB\n      bandwidth: 5120 B/cycle\n      latency: 150 ns\n      slices: 2\n      retention: 0.206\n      energy: 2 pJ/bit\n  memory:\n    kind: "hbm3"\n    stacks: 5\n    stack:\n      capacity: 16 GiB\n      width: 1024 bit\n      pin_rate: 5.238 Gb/s\n      channels: 16\n      interface_mm2: 15\n    usd_per_gb: 10\n    latency: 658 ns\n    refresh:\n      interval: 3900 ns\n      stall: 100 ns\n    efficiency: 0.998\n    panel_efficiency: 0.926\n    turnaround: 0.047\n    energy: 6.8 pJ/bit\n  power:\n    limit: 700 W\n    static:\n      base: 50 W\n      core: 0.4 W\n      stack: 4 W\n    reference_clock: 1830 MHz\n    reference_switching_energy: 1\n    voltage_floor: 0.65\n    window: 1.47 ms\n    tensor_energy: 0.889 pJ/FLOP\n    narrowing: 0.606\n    vector_energy: 3 pJ/FLOP\n    sram_energy: 0.2 pJ/bit\n  kernel_latency: 1.27 us\n  merge_latency: 2 us\n  overlap_loss: 0.268\n  driver_factor: 1\n  software:\n    train: "megatron"\n    infer: "vllm"\n  silicon:\n    process:\n      kind: "5nm"\n      transistors_per_mm2: 138200000\n      sram_mm2_per_mib: 0.41\n      serdes_mm2: 0.97\n      wafer_usd: 16988\n      defects_per_cm2: 0.11\n      switching_energy: 1\n    dies: 1\n    enabled_share: 0.917\n    datapath_factor: 3\n    sram_factor: 4.2\n    control_transistors: 200000000\n    registers: 256 KiB\n    uncore_share: 0.08\n    package_usd_per_mm2: 0.25\n  price:\n    markup: 22.4\n    rent_markup: 2\n  datasheet:\n    fp32: 67 TFLOP/s\n    tf32: 494.5 TFLOP/s\n    bf16: 989.4 TFLOP/s\n    fp16: 989.4 TFLOP/s\n    fp8: 1979 TFLOP/s\n    int8: 1979 TFLOP/s\n    fp4: 0 TFLOP/s\n    int4: 0 TFLOP/s\n    bandwidth: 3350 GB/s\n    area_mm2: 814\n    rent_usd_per_hour: 2.69\n    deviation: ""\n    source: "stas00/ml-engineering; openxla/xla"\nchips: 8\nnetwork:\n  - name: "nvlink"\n    topology: switch\n    size: 8\n    link:\n      kind: "nvlink4"\n      count: 18\n      bandwidth: 25 GB/s\n      latency: 0.803 us\n      setup: 3.26 us\n      chunk_overhead: 1.14 us\n      efficiency: 0.863\n      power: 3 W\n      pair_loss: 0.118\n      reduction_efficiency: 0.669\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\n  - name: "infiniband"\n    topology: fat-tree\n    size: 0\n    link:\n      kind: "infiniband-ndr"\n      count: 1\n      bandwidth: 50 GB/s\n      latency: 6.74 us\n      setup: 8 us\n      chunk_overhead: 1.9 us\n      efficiency: 0.94\n      power: 25 W\n      pair_loss: 0\n      reduction_efficiency: 0\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\nreliability:\n  chip_mtbf: 50700 h\n  restart: 10 min\n  chip_storage_bandwidth: 1 GB/s\n  storage_bandwidth: 2000 GB/s\n  slow_chip: 1\nfacility:\n  host_share: 0.35\n  idle_reserve: 0.12\n  pue: 1.09\n  rack_chips: 32\n  usd_per_kwh: 0.08\n  lifetime: 1461 days\n  upkeep_share: 0.1\n  purchase_usd: 0\n  rent_usd_per_hour: 0\nsoftware:\n  name: "megatron"\n  launch:\n    graph_gap: 0.392 us\n    stream_gap: 1.5 us\n    dispatch: 26 us\n    extra_dispatch:\n      gelu: 0 us\n      layernorm: 0 us\n      softmax: 0 us\n    expert_dispatch: 15 us\n    capture: none\n  host:\n    step: 34.5 ms\n    sequence: 0 us\n    overlapped: false\n  batching:\n    max_sequences: 1024\n    page_tokens: 16\n    cache_share: 0.9\n    admission: preempt\n    chunked_prefill: true\n  kernels:\n    product_duty: 1\n    grouped_duty: 0.418\n    grouped_setup: 0 us\n    attention_duty: 0.642\n    legacy_attention_duty: 1\n    stream_duty: 1\n    dequantise_ops: 2.76\n    extra_weight_bits: 0 bit\n    access:\n      add: 0 B\n      gelu: 0 B\n      swiglu: 0 B\n      rope: 0 B\n      rmsnorm: 0 B\n      add_rmsnorm: 0 B\n      layernorm: 0 B\n      softmax: 0 B\n      dropout: 0 B\n      copy: 0 B\n      cast: 0 B\n      reduce: 0 B\n      cross_entropy: 0 B\n      scan: 0 B\n      adam: 0 B\n  fusion:\n    attention: true\n    residual: false\n    activation: true\n    rope: true\n    loss: true\n    cast: false\n    accumulation: true\n    glue: 19\n    routing: true\n  overlap:\n    tensor: true\n    context: true\n    expert: true\n    pipeline: true\n    data: true\n    chunks: 4\n    core_share: 0.248\n  collectives:\n    ll:\n      payload: 0.508\n      hop_factor: 1\n      start: 0 us\n    ll128:\n      payload: 0.92\n      hop_factor: 2.79\n      start: 2.61 us\n    simple:\n      payload: 1\n      hop_factor: 8.57\n      start: 7.53 us\n    tree: true\n    in_switch: true\n    hierarchical: false\n    deduplicate: true\n    tree_efficiency: 0.679\n    exchange_efficiency: 0.799\n    in_switch_start: 40.8 us\n    exchange_start: 4.81 us\n    one_shot:\n      limit: 0 MiB\n      start: 0 us\n      efficiency: 1\n  order: "tp-cp-dp-pp"\n  gradient_dtype: fp32\n  reduction_dtype: fp32\n  reserved: 1.5 GiB\n  offload: 0 GiB\n  dropout: false\n  zero_bubble: false\n  fail_slow:\n    rate: 0.0002\n    loss: 0.165\n  jitter: 0.0305\n','\n',char(10)));
INSERT INTO descriptions VALUES(2,replace('name: "llama-3.2-1b"\ndescription: "Llama 3.2 1B"\nmodel:\n  name: "llama-3.2-1b"\n  source: "Meta''s config.json"\n  note: ""\n  architecture: decoder\n  layers: 16\n  encoder_layers: 0\n  hidden: 2048\n  heads: 32\n  kv_heads: 8\n  head_dim: 0\n  ffn: 8192\n  vocab: 128256\n  embedding_width: 0\n  mlp: swiglu\n  norm: rmsnorm\n  tied_embeddings: true\n  rope: true\n  positions: 0\n  context: 131072\n  patch_features: 0\n  head_transform: false\n  bias: false\n  qk_norm: false\n  post_norms: false\n  parallel_block: false\n  attention_gate: false\n  window: 0\n  chunked_window: false\n  mixers: ""\n  feed_forwards: ""\n  experts: 0\n  top_k: 0\n  expert_ffn: 0\n  shared_experts: 0\n  shared_ffn: 0\n  dense_layers: 0\n  latent:\n    q_rank: 0\n    kv_rank: 0\n    nope_dim: 128\n    rope_dim: 64\n    v_dim: 128\n  recurrent:\n    heads: 0\n    head_dim: 64\n    state: 128\n    groups: 1\n    conv: 4\n    gates: 1\n  weight_dtype: auto\n  only_experts_quantised: false\ngraph:\n  repeat: 1\n  tokens: 1\n  operators: []\njob:\n  kind: train\n  batch: 16\n  dtype: auto\n  weight_dtype: auto\n  kv_dtype: auto\n  head_dtype: auto\n  sparse: false\n  routing: uniform\n  expert_imbalance: 1\n  seq_len: 4096\n  tokens: 1000000000\n  dropout: auto\n  lora_rank: 0\n  frozen_layers: 0\n  checkpoint_interval: 0 min\n  input_len: 1024\n  output_len: 128\n  max_batch_tokens: 8192\n  load: auto\n  rate: 0\n  requests: auto\n  trace: ""\n  length_spread: 0\n  seed: 1\n  prefix_len: 0\n  prefix_hits: 1\n  target:\n    ttft: 0 ms\n    tpot: 0 ms\n    percentile: 90\n  draft:\n    tokens: 0\n    acceptance: 0.7\n    layers: 1\n  prefill:\n    chips: 0\n    tp: auto\n    pp: auto\n    ep: auto\nplan:\n  tp: auto\n  cp: auto\n  pp: auto\n  vpp: auto\n  dp: auto\n  ep: auto\n  expert_tp: auto\n  micro_batch: auto\n  zero: auto\n  fsdp_shard: auto\n  sequence_parallel: auto\n  recompute: auto\n  schedule: auto\n  order: ""\n  layers: ""\npublished:\n  flops_per_chip: 0 TFLOP/s\n  convention: palm\n  machine: ""\n  source: ""\n','\n',char(10)));
INSERT INTO descriptions VALUES(3,replace('name: "dgx-h100"\ndescription: "Eight H100s on NVSwitch, with an InfiniBand port each"\nchip:\n  name: "h100-sxm"\n  family: "hopper"\n  evidence: "measured: the family''s constants are fitted to products, attention, experts and vector operators on this chip"\n  clock: 1830 MHz\n  cores:\n    count: 132\n    tensor_units:\n      count: 4\n      kind: mma\n      tile:\n        m: 16\n        n: 8\n        k: 16\n      group: 4\n      macs_per_cycle:\n        fp32: 0\n        tf32: 256\n        bf16: 512\n        fp16: 512\n        fp8: 1024\n        int8: 1024\n        fp4: 0\n        int4: 0\n      rows: 128\n      cols: 128\n      dataflow: ws\n      double_buffered: true\n      macs_per_cell:\n        fp32: 0\n        tf32: 0\n        bf16: 0\n        fp16: 0\n        fp8: 0\n        int8: 0\n        fp4: 0\n        int4: 0\n      sparsity: 2\n      asynchronous: true\n      duty: 0.991\n      narrow_duty: 0.983\n      latency: 28.3 cycles\n    vector_units:\n      lanes: 128\n      special_lanes: 16\n      clock_ratio: 1.082\n      threads: 2048\n      duty: 0.85\n    sram:\n      capacity: 228 KiB\n      bandwidth: 128 B/cycle\n    accumulators: 160 KiB\n    port: 64 B/cycle\n    bytes_in_flight: 33.4 KiB\n    cluster: 2\n    tile_overhead: 1450 cycles\n    row_sync: 2780 cycles\n    attention:\n      ops_per_score: 11.3\n      overlap_loss: 0.708\n      tile_overhead: 7580 cycles\n      setup: 6.11 us\n      decode_overhead: 7800 cycles\n      decode_setup: 4.19 us\n      latent_stream_duty: 1\n      balanced: true\n  caches:\n    - name: "l2"\n      capacity: 50 MiB\n      bandwidth: 5120 B/cycle\n      latency: 150 ns\n      slices: 2\n      retention: 0.206\n      energy: 2 pJ/bit\n  memory:\n    kind: "hbm3"\n    stacks: 5\n    stack:\n      capacity: 16 GiB\n      width: 1024 bit\n      pin_rate: 5.238 Gb/s\n      channels: 16\n      interface_mm2: 15\n    usd_per_gb: 10\n    latency: 658 ns\n    refresh:\n      interval: 3900 ns\n      stall: 100 ns\n    efficiency: 0.998\n    panel_efficiency: 0.926\n    turnaround: 0.047\n    energy: 6.8 pJ/bit\n  power:\n    limit: 700 W\n    static:\n      base: 50 W\n      core: 0.4 W\n      stack: 4 W\n    reference_clock: 1830 MHz\n    reference_switching_energy: 1\n    voltage_floor: 0.65\n    window: 1.47 ms\n    tensor_energy: 0.889 pJ/FLOP\n    narrowing: 0.606\n    vector_energy: 3 pJ/FLOP\n    sram_energy: 0.2 pJ/bit\n  kernel_latency: 1.27 us\n  merge_latency: 2 us\n  overlap_loss: 0.268\n  driver_factor: 1\n  software:\n    train: "megatron"\n    infer: "vllm"\n  silicon:\n    process:\n      kind: "5nm"\n      transistors_per_mm2: 138200000\n      sram_mm2_per_mib: 0.41\n      serdes_mm2: 0.97\n      wafer_usd: 16988\n      defects_per_cm2: 0.11\n      switching_energy: 1\n    dies: 1\n    enabled_share: 0.917\n    datapath_factor: 3\n    sram_factor: 4.2\n    control_transistors: 200000000\n    registers: 256 KiB\n    uncore_share: 0.08\n    package_usd_per_mm2: 0.25\n  price:\n    markup: 22.4\n    rent_markup: 2\n  datasheet:\n    fp32: 67 TFLOP/s\n    tf32: 494.5 TFLOP/s\n    bf16: 989.4 TFLOP/s\n    fp16: 989.4 TFLOP/s\n    fp8: 1979 TFLOP/s\n    int8: 1979 TFLOP/s\n    fp4: 0 TFLOP/s\n    int4: 0 TFLOP/s\n    bandwidth: 3350 GB/s\n    area_mm2: 814\n    rent_usd_per_hour: 2.69\n    deviation: ""\n    source: "stas00/ml-engineering; openxla/xla"\nchips: 8\nnetwork:\n  - name: "nvlink"\n    topology: switch\n    size: 8\n    link:\n      kind: "nvlink4"\n      count: 18\n      bandwidth: 25 GB/s\n      latency: 0.803 us\n      setup: 3.26 us\n      chunk_overhead: 1.14 us\n      efficiency: 0.863\n      power: 3 W\n      pair_loss: 0.118\n      reduction_efficiency: 0.669\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\n  - name: "infiniband"\n    topology: fat-tree\n    size: 0\n    link:\n      kind: "infiniband-ndr"\n      count: 1\n      bandwidth: 50 GB/s\n      latency: 6.74 us\n      setup: 8 us\n      chunk_overhead: 1.9 us\n      efficiency: 0.94\n      power: 25 W\n      pair_loss: 0\n      reduction_efficiency: 0\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\nreliability:\n  chip_mtbf: 50700 h\n  restart: 10 min\n  chip_storage_bandwidth: 1 GB/s\n  storage_bandwidth: 2000 GB/s\n  slow_chip: 1\nfacility:\n  host_share: 0.35\n  idle_reserve: 0.12\n  pue: 1.09\n  rack_chips: 32\n  usd_per_kwh: 0.08\n  lifetime: 1461 days\n  upkeep_share: 0.1\n  purchase_usd: 0\n  rent_usd_per_hour: 0\nsoftware:\n  name: "vllm"\n  launch:\n    graph_gap: 0.392 us\n    stream_gap: 1.5 us\n    dispatch: 15 us\n    extra_dispatch:\n      gelu: 0 us\n      layernorm: 0 us\n      softmax: 0 us\n    expert_dispatch: 0 us\n    capture: decode\n  host:\n    step: 0.461 ms\n    sequence: 16.8 us\n    overlapped: false\n  batching:\n    max_sequences: 1024\n    page_tokens: 16\n    cache_share: 0.9\n    admission: preempt\n    chunked_prefill: true\n  kernels:\n    product_duty: 1\n    grouped_duty: 1\n    grouped_setup: 0 us\n    attention_duty: 1\n    legacy_attention_duty: 1\n    stream_duty: 1\n    dequantise_ops: 2.76\n    extra_weight_bits: 0 bit\n    access:\n      add: 0 B\n      gelu: 0 B\n      swiglu: 0 B\n      rope: 0 B\n      rmsnorm: 0 B\n      add_rmsnorm: 0 B\n      layernorm: 0 B\n      softmax: 0 B\n      dropout: 0 B\n      copy: 2.55 B\n      cast: 0 B\n      reduce: 0 B\n      cross_entropy: 0 B\n      scan: 0 B\n      adam: 0 B\n  fusion:\n    attention: true\n    residual: true\n    activation: true\n    rope: true\n    loss: true\n    cast: false\n    accumulation: true\n    glue: 11.4\n    routing: false\n  overlap:\n    tensor: true\n    context: true\n    expert: false\n    pipeline: true\n    data: true\n    chunks: 8\n    core_share: 0.12\n  collectives:\n    ll:\n      payload: 0.508\n      hop_factor: 1\n      start: 0 us\n    ll128:\n      payload: 0.92\n      hop_factor: 2.79\n      start: 2.61 us\n    simple:\n      payload: 1\n      hop_factor: 8.57\n      start: 7.53 us\n    tree: true\n    in_switch: true\n    hierarchical: false\n    deduplicate: false\n    tree_efficiency: 0.679\n    exchange_efficiency: 0.799\n    in_switch_start: 40.8 us\n    exchange_start: 4.81 us\n    one_shot:\n      limit: 8 MiB\n      start: 3.73 us\n      efficiency: 0.47\n  order: "tp-cp-dp-pp"\n  gradient_dtype: fp32\n  reduction_dtype: bf16\n  reserved: 1.5 GiB\n  offload: 0 GiB\n  dropout: false\n  zero_bubble: false\n  fail_slow:\n    rate: 0.0002\n    loss: 0.165\n  jitter: 0\n','\n',char(10)));
INSERT INTO descriptions VALUES(4,replace('name: "llama-3.2-1b"\ndescription: "Llama 3.2 1B"\nmodel:\n  name: "llama-3.2-1b"\n  source: "Meta''s config.json"\n  note: ""\n  architecture: decoder\n  layers: 16\n  encoder_layers: 0\n  hidden: 2048\n  heads: 32\n  kv_heads: 8\n  head_dim: 0\n  ffn: 8192\n  vocab: 128256\n  embedding_width: 0\n  mlp: swiglu\n  norm: rmsnorm\n  tied_embeddings: true\n  rope: true\n  positions: 0\n  context: 131072\n  patch_features: 0\n  head_transform: false\n  bias: false\n  qk_norm: false\n  post_norms: false\n  parallel_block: false\n  attention_gate: false\n  window: 0\n  chunked_window: false\n  mixers: ""\n  feed_forwards: ""\n  experts: 0\n  top_k: 0\n  expert_ffn: 0\n  shared_experts: 0\n  shared_ffn: 0\n  dense_layers: 0\n  latent:\n    q_rank: 0\n    kv_rank: 0\n    nope_dim: 128\n    rope_dim: 64\n    v_dim: 128\n  recurrent:\n    heads: 0\n    head_dim: 64\n    state: 128\n    groups: 1\n    conv: 4\n    gates: 1\n  weight_dtype: auto\n  only_experts_quantised: false\ngraph:\n  repeat: 1\n  tokens: 1\n  operators: []\njob:\n  kind: infer\n  batch: 8\n  dtype: auto\n  weight_dtype: auto\n  kv_dtype: auto\n  head_dtype: auto\n  sparse: false\n  routing: uniform\n  expert_imbalance: 1\n  seq_len: 4096\n  tokens: 0\n  dropout: auto\n  lora_rank: 0\n  frozen_layers: 0\n  checkpoint_interval: 0 min\n  input_len: 1024\n  output_len: 128\n  max_batch_tokens: 8192\n  load: auto\n  rate: 0\n  requests: auto\n  trace: ""\n  length_spread: 0\n  seed: 1\n  prefix_len: 0\n  prefix_hits: 1\n  target:\n    ttft: 0 ms\n    tpot: 0 ms\n    percentile: 90\n  draft:\n    tokens: 0\n    acceptance: 0.7\n    layers: 1\n  prefill:\n    chips: 0\n    tp: auto\n    pp: auto\n    ep: auto\nplan:\n  tp: 2\n  cp: auto\n  pp: auto\n  vpp: auto\n  dp: auto\n  ep: auto\n  expert_tp: auto\n  micro_batch: auto\n  zero: auto\n  fsdp_shard: auto\n  sequence_parallel: auto\n  recompute: auto\n  schedule: auto\n  order: ""\n  layers: ""\npublished:\n  flops_per_chip: 0 TFLOP/s\n  convention: palm\n  machine: ""\n  source: ""\n','\n',char(10)));
INSERT INTO descriptions VALUES(5,replace('name: "llama-3.2-1b"\ndescription: "Llama 3.2 1B"\nmodel:\n  name: "llama-3.2-1b"\n  source: "Meta''s config.json"\n  note: ""\n  architecture: decoder\n  layers: 16\n  encoder_layers: 0\n  hidden: 2048\n  heads: 32\n  kv_heads: 8\n  head_dim: 0\n  ffn: 8192\n  vocab: 128256\n  embedding_width: 0\n  mlp: swiglu\n  norm: rmsnorm\n  tied_embeddings: true\n  rope: true\n  positions: 0\n  context: 131072\n  patch_features: 0\n  head_transform: false\n  bias: false\n  qk_norm: false\n  post_norms: false\n  parallel_block: false\n  attention_gate: false\n  window: 0\n  chunked_window: false\n  mixers: ""\n  feed_forwards: ""\n  experts: 0\n  top_k: 0\n  expert_ffn: 0\n  shared_experts: 0\n  shared_ffn: 0\n  dense_layers: 0\n  latent:\n    q_rank: 0\n    kv_rank: 0\n    nope_dim: 128\n    rope_dim: 64\n    v_dim: 128\n  recurrent:\n    heads: 0\n    head_dim: 64\n    state: 128\n    groups: 1\n    conv: 4\n    gates: 1\n  weight_dtype: auto\n  only_experts_quantised: false\ngraph:\n  repeat: 1\n  tokens: 1\n  operators: []\njob:\n  kind: serve\n  batch: auto\n  dtype: auto\n  weight_dtype: auto\n  kv_dtype: auto\n  head_dtype: auto\n  sparse: false\n  routing: uniform\n  expert_imbalance: 1\n  seq_len: 4096\n  tokens: 0\n  dropout: auto\n  lora_rank: 0\n  frozen_layers: 0\n  checkpoint_interval: 0 min\n  input_len: 1024\n  output_len: 128\n  max_batch_tokens: 8192\n  load: auto\n  rate: 0\n  requests: auto\n  trace: "0 512 16;0.05 128 32;0.2 2048 8;0.25 256 64;"\n  length_spread: 0\n  seed: 1\n  prefix_len: 0\n  prefix_hits: 1\n  target:\n    ttft: 0 ms\n    tpot: 0 ms\n    percentile: 90\n  draft:\n    tokens: 0\n    acceptance: 0.7\n    layers: 1\n  prefill:\n    chips: 0\n    tp: auto\n    pp: auto\n    ep: auto\nplan:\n  tp: auto\n  cp: auto\n  pp: auto\n  vpp: auto\n  dp: auto\n  ep: auto\n  expert_tp: auto\n  micro_batch: auto\n  zero: auto\n  fsdp_shard: auto\n  sequence_parallel: auto\n  recompute: auto\n  schedule: auto\n  order: ""\n  layers: ""\npublished:\n  flops_per_chip: 0 TFLOP/s\n  convention: palm\n  machine: ""\n  source: ""\n','\n',char(10)));
INSERT INTO descriptions VALUES(6,replace('name: "parallel-layer"\ndescription: "An explicit graph, in which a layer''s all-reduce hides behind its other branch"\ngraph:\n  repeat: 32\n  tokens: 8192\n  operators:\n    - name: "norm"\n      op: "rmsnorm"\n      after: ""\n      dtype: auto\n      batch: 1\n      m: 0\n      n: 0\n      k: 0\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 8192\n      cols: 8192\n      size: 0 MiB\n      ranks: 0\n      stride: 1\n    - name: "qkv"\n      op: "gemm"\n      after: "norm"\n      dtype: auto\n      batch: 1\n      m: 8192\n      n: 1280\n      k: 8192\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 0\n      cols: 0\n      size: 0 MiB\n      ranks: 0\n      stride: 1\n    - name: "attend"\n      op: "attention"\n      after: "qkv"\n      dtype: auto\n      batch: 1\n      m: 0\n      n: 0\n      k: 0\n      weight_dtype: auto\n      weights: true\n      heads: 8\n      kv_heads: 1\n      head_dim: 128\n      q_len: 8192\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 0\n      cols: 0\n      size: 0 MiB\n      ranks: 0\n      stride: 1\n    - name: "out"\n      op: "gemm"\n      after: "attend"\n      dtype: auto\n      batch: 1\n      m: 8192\n      n: 8192\n      k: 1024\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 0\n      cols: 0\n      size: 0 MiB\n      ranks: 0\n      stride: 1\n    - name: "out_sum"\n      op: "all_reduce"\n      after: "out"\n      dtype: auto\n      batch: 1\n      m: 0\n      n: 0\n      k: 0\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 0\n      cols: 0\n      size: 128 MiB\n      ranks: 0\n      stride: 1\n    - name: "up"\n      op: "gemm"\n      after: "norm"\n      dtype: auto\n      batch: 1\n      m: 8192\n      n: 7168\n      k: 8192\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 0\n      cols: 0\n      size: 0 MiB\n      ranks: 0\n      stride: 1\n    - name: "gate"\n      op: "swiglu"\n      after: "up"\n      dtype: auto\n      batch: 1\n      m: 0\n      n: 0\n      k: 0\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 8192\n      cols: 3584\n      size: 0 MiB\n      ranks: 0\n      stride: 1\n    - name: "down"\n      op: "gemm"\n      after: "gate"\n      dtype: auto\n      batch: 1\n      m: 8192\n      n: 8192\n      k: 3584\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 0\n      cols: 0\n      size: 0 MiB\n      ranks: 0\n      stride: 1\n    - name: "down_sum"\n      op: "all_reduce"\n      after: "down"\n      dtype: auto\n      batch: 1\n      m: 0\n      n: 0\n      k: 0\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 0\n      cols: 0\n      size: 128 MiB\n      ranks: 0\n      stride: 1\n    - name: "residual"\n      op: "add"\n      after: "out_sum,down_sum"\n      dtype: auto\n      batch: 1\n      m: 0\n      n: 0\n      k: 0\n      weight_dtype: auto\n      weights: true\n      heads: 0\n      kv_heads: 0\n      head_dim: 128\n      q_len: 0\n      kv_len: 0\n      window: 0\n      causal: true\n      rows: 8192\n      cols: 8192\n      size: 0 MiB\n      ranks: 0\n      stride: 1\njob:\n  kind: infer\n  batch: auto\n  dtype: auto\n  weight_dtype: auto\n  kv_dtype: auto\n  head_dtype: auto\n  sparse: false\n  routing: uniform\n  expert_imbalance: 1\n  seq_len: 4096\n  tokens: 0\n  dropout: auto\n  lora_rank: 0\n  frozen_layers: 0\n  checkpoint_interval: 0 min\n  input_len: 1024\n  output_len: 128\n  max_batch_tokens: 8192\n  load: auto\n  rate: 0\n  requests: auto\n  trace: ""\n  length_spread: 0\n  seed: 1\n  prefix_len: 0\n  prefix_hits: 1\n  target:\n    ttft: 0 ms\n    tpot: 0 ms\n    percentile: 90\n  draft:\n    tokens: 0\n    acceptance: 0.7\n    layers: 1\n  prefill:\n    chips: 0\n    tp: auto\n    pp: auto\n    ep: auto\npublished:\n  flops_per_chip: 0 TFLOP/s\n  convention: palm\n  machine: ""\n  source: ""\n','\n',char(10)));
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  study INTEGER REFERENCES studies,
  point INTEGER,
  created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  version TEXT NOT NULL,
  fidelity TEXT NOT NULL,
  machine_description INTEGER NOT NULL REFERENCES descriptions,
  workload_description INTEGER NOT NULL REFERENCES descriptions,
  changes TEXT NOT NULL,
  machine TEXT NOT NULL,
  workload TEXT NOT NULL,
  kind TEXT NOT NULL,
  chips INTEGER NOT NULL,
  settings TEXT NOT NULL,
  plan TEXT,
  fits INTEGER NOT NULL,
  reason TEXT,
  time_s REAL,
  tokens_per_s REAL,
  flops_per_chip REAL,
  flops_per_chip_palm REAL,
  mfu REAL,
  mfu_palm REAL,
  memory_total_bytes REAL,
  memory_capacity_bytes REAL,
  ttft_s REAL,
  tpot_s REAL,
  goodput REAL,
  run_time_s REAL,
  chip_hours REAL, label TEXT, bound TEXT, pareto INTEGER NOT NULL DEFAULT 0, useful_tokens_per_s REAL, tokens_per_s_per_chip REAL, tokens_per_s_per_user REAL, ttft_p50_s REAL, ttft_p90_s REAL, ttft_p99_s REAL, tpot_p50_s REAL, tpot_p90_s REAL, tpot_p99_s REAL, requests_per_s REAL, max_requests_per_s REAL, cache_occupancy REAL, cache_tokens REAL, memory_weights_bytes REAL, memory_state_bytes REAL, model_flops REAL, marketed_chip_hours REAL, decode_mfu REAL, compute_bound_share REAL, memory_bound_share REAL, product_flop_share REAL, product_time_share REAL, peak_flops REAL, marketed_flops REAL, memory_bandwidth REAL, operand_reuse REAL, energy_j REAL, joules_per_token REAL, power_w REAL, chip_power_w REAL, power_limit_w REAL, rack_power_w REAL, chip_energy_share REAL, host_energy_share REAL, area_mm2 REAL, chip_cost_usd REAL, chip_price_usd REAL, rent_usd_per_hour REAL, own_usd_per_hour REAL, break_even_use REAL, cost_usd REAL, usd_per_million_tokens REAL, run_cost_usd REAL, tpp REAL, performance_density REAL, io_bandwidth REAL,
  UNIQUE (study, point)
);
INSERT INTO runs VALUES(1,NULL,NULL,'2026-12-25T16:49:39Z','0.2.0','fast',1,2,'{}','dgx-h100','llama-3.2-1b','train',8,'{"job.kind":"train","job.batch":16,"job.tokens":1000000000.0}','{"tp":1,"cp":1,"pp":1,"vpp":1,"dp":8,"ep":1,"expert_tp":1,"micro_batch":2,"zero":1,"fsdp_shard":8,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.19266398587645228168,340156.98212547943693,349510613377454.125,383743576657625.24999,0.35324449244123617974,0.38784317206875329464,22967204864.0,85899345920.0,NULL,NULL,0.99953827008186724167,2941.2178087468287232,6.5360395749929525166,NULL,'compute',0,340156.98212547943693,42519.622765684929616,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,2471628800.0,9268608000.0,8220097505057045504.0,1.1538769654914169393,NULL,0.56510912810023528063,0.1651580325838627461,0.99463147560750098108,0.77383888873060324709,989429760000000.0,1978859520000000.0,3352320000000.0004882,10.666666666666666074,1436.5497569108792958,0.021920009718488758787,7456.2443540023159585,464.4588337567902272,700.0,33568.0,0.49833005647941880367,0.32080493696750117527,792.85444472371841583,1403.3086181557537201,31434.113046688882603,2.6930846751405677075,1.3296319811103070041,0.47930451856547179323,0.0011530231729230497762,0.017593737379807281029,17.602108015525789852,15830.876159999999799,19.966938780946730247,900000000000.0);
INSERT INTO runs VALUES(2,NULL,NULL,'2026-12-25T16:49:39Z','0.2.0','fast',3,4,'{}','dgx-h100','llama-3.2-1b','infer',8,'{"job.batch":8,"plan.tp":2}','{"tp":2,"cp":1,"pp":1,"vpp":1,"dp":4,"ep":1,"expert_tp":1,"micro_batch":2,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.24140147234866626835,4241.8962487560720546,9917783102822.1875003,10202173944369.511718,0.010023736402291141475,0.010311165437725981069,2926186496.0,85899345920.0,0.0077139217487782220372,0.0018400594535424254129,NULL,NULL,NULL,NULL,'latency',0,4241.8962487560720546,530.23703109450900684,543.46070072618090306,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,5066583.0,1235881984.0,1235881984.0,19153339547648.0,NULL,0.0014358377499960857728,0.0,0.33028382796953847932,0.99658905185354773603,0.78561893280110961512,989429760000000.0,1978859520000000.0,3352320000000.0004882,10.666666666666666074,1133.4781287450368836,1.1069122351025750816,4695.4068577838124838,181.77150821017082194,700.0,33568.0,0.30970097155067882743,0.50943402189624120701,792.85444472371841583,1403.3086181557537201,31434.113046688882603,2.6930846751405677075,1.3020236061481220701,0.47430370007344196947,0.0014446991238634726735,1.4108389881479224126,NULL,15830.876159999999799,19.966938780946730247,900000000000.0);
INSERT INTO runs VALUES(3,NULL,NULL,'2026-12-25T16:49:40Z','0.2.0','fast',3,5,'{}','dgx-h100','llama-3.2-1b','serve',8,'{"job.kind":"serve","job.trace":"requests.csv"}','{"tp":8,"cp":1,"pp":1,"vpp":1,"dp":1,"ep":1,"expert_tp":1,"micro_batch":1,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.34724638134573088121,345.5759554208967188,2275707668801.3564453,2382704301175.2094725,0.0023000194261403217495,0.0024081591210428211595,1995247616.0,85899345920.0,0.0044202445780113890083,0.0014897073816416690587,NULL,NULL,NULL,NULL,'latency',0,345.5759554208967188,43.19699442761208985,671.2727696213684112,0.0036896585138530314795,0.0057371580073494604645,0.0065261909566404902038,0.0014920193083277494272,0.0015006016949175907636,0.0015012265231394846757,11.519198514029890034,NULL,1.3089302866304128238e-05,18437808.0,309071872.0,309071872.0,6321850023936.0,NULL,0.00021466062179944242829,0.0,0.081854533897216710802,0.99327835841036649089,0.69190428674848292178,989429760000000.0,1978859520000000.0,3352320000000.0004882,10.666666666666666074,1468.9105987315792845,12.240921656096494629,4230.1681965378911628,134.13484974380440917,700.0,33568.0,0.25367284422134284138,0.56546214922557713755,792.85444472371841583,1403.3086181557537201,31434.113046688882603,2.6930846751405677075,1.2973712195356628118,0.47347125011803520289,0.0020781420180004564306,17.317850150003803122,NULL,15830.876159999999799,19.966938780946730247,900000000000.0);
INSERT INTO runs VALUES(4,NULL,NULL,'2026-12-25T16:49:40Z','0.2.0','fast',3,6,'{}','dgx-h100','parallel-layer','infer',8,'{}','{"tp":1,"cp":1,"pp":1,"vpp":1,"dp":1,"ep":1,"expert_tp":1,"micro_batch":1,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-pp-dp"}',1,NULL,0.11892967620034157472,68881.041820043828918,508482645632716.50001,545458359186196.81248,0.51391484892542194096,0.55128558007614081315,8858370048.0,85899345920.0,NULL,NULL,NULL,NULL,NULL,NULL,'compute',0,68881.041820043828918,8610.1302275054786153,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,6845104128.0,6845104128.0,483789411188736.0,NULL,NULL,0.74411148412027283693,0.080124817813472651306,0.99816899115067769798,0.90278902103014468938,989429760000000.0,1978859520000000.0,3352320000000.0004882,10.666666666666666074,1007.6846195370387703,0.1230083764083299419,8472.9451195978672329,568.56073062723896782,700.0,33568.0,0.53682465551408964365,0.28231033793283039079,792.85444472371841583,1403.3086181557537201,31434.113046688882603,2.6930846751405677075,1.3397989887662624663,0.48117278124114359894,0.00071175041865459962898,0.086883596027172813047,NULL,15830.876159999999799,19.966938780946730247,900000000000.0);
INSERT INTO runs VALUES(5,1,0,'2026-12-25T16:49:40Z','0.2.0','fast',3,4,'{"chip.memory.stacks":"4"}','dgx-h100','llama-3.2-1b','infer',8,'{"job.batch":8,"plan.tp":2,"chip.memory.stacks":4}','{"tp":2,"cp":1,"pp":1,"vpp":1,"dp":4,"ep":1,"expert_tp":1,"micro_batch":2,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.25432108748058068758,4026.4061865423959717,9413955669872.6855471,9683899340498.2773435,0.0095145264984476361769,0.0097873540214701831158,2926186496.0,68719476736.0,0.0081254094041786437824,0.0019385486462708820861,NULL,NULL,NULL,NULL,'latency',0,4026.4061865423959717,503.30077331779949647,515.84983535165076771,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4018007.0,1235881984.0,1235881984.0,19153339547648.0,NULL,0.0013628891029976251264,0.0,0.35882922786051490993,0.99658905185354773603,0.79981544930590997566,989429760000000.0,1978859520000000.0,2681856000000.0,10.666666666666666074,1176.8839375781924445,1.1493007202912035591,4627.5515303781339752,174.82367406394712361,700.0,33568.0,0.30223097102871016028,0.51690402241820976314,775.18814156123198701,1211.7073833726412885,27142.245387547161952,2.3503619553825019217,1.1299836929950322073,0.47034180612348258643,0.0013283257965908043789,1.2971931607332074509,NULL,15830.876159999999799,20.421979273465861836,900000000000.0);
INSERT INTO runs VALUES(6,1,1,'2026-12-25T16:49:40Z','0.2.0','fast',3,4,'{"chip.memory.stacks":"6"}','dgx-h100','llama-3.2-1b','infer',8,'{"job.batch":8,"plan.tp":2,"chip.memory.stacks":6}','{"tp":2,"cp":1,"pp":1,"vpp":1,"dp":4,"ep":1,"expert_tp":1,"micro_batch":2,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.23299774475568843512,4394.8923242743103399,10275496211203.341797,10570144418824.347655,0.010385271018332156711,0.010683067000960581524,2926186496.0,103079215104.0,0.0074435813862711516786,0.0017760170344048602144,NULL,NULL,NULL,NULL,'latency',1,4394.8923242743103399,549.36154053428879252,563.05766252692387753,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,6115159.0,1235881984.0,1235881984.0,19153339547648.0,NULL,0.0014876134487745613921,0.0,0.3100513472566758244,0.99658905185354773603,0.77507084563714379044,989429760000000.0,1978859520000000.0,4022784000000.0,10.666666666666666074,1107.8536844527025096,1.0818883637233420724,4754.7828654494096556,187.85112891642873478,700.0,33568.0,0.31606259925170909763,0.5030723941952108813,810.52074788620461732,1595.4225532561456475,35737.465192937663232,3.0367244769172216933,1.4744372671131049656,0.47735199567007902121,0.0015723332323691338943,1.5354816722354822644,NULL,15830.876159999999799,19.531734630219016679,900000000000.0);
INSERT INTO runs VALUES(7,2,0,'2026-12-25T16:49:40Z','0.2.0','fast',1,2,'{"plan.tp":"1","plan.cp":"1","plan.pp":"1","plan.vpp":"1","plan.dp":"8","plan.ep":"1","plan.expert_tp":"1","plan.micro_batch":"2","plan.zero":"1","plan.fsdp_shard":"8","plan.sequence_parallel":"false","plan.recompute":"none","plan.schedule":"1f1b","plan.order":"tp-cp-dp-pp"}','dgx-h100','llama-3.2-1b','train',8,'{"job.kind":"train","job.batch":16,"job.tokens":1000000000.0,"plan.tp":1,"plan.cp":1,"plan.pp":1,"plan.vpp":1,"plan.dp":8,"plan.ep":1,"plan.expert_tp":1,"plan.micro_batch":2,"plan.zero":1,"plan.fsdp_shard":8,"plan.sequence_parallel":false,"plan.recompute":"none","plan.schedule":"1f1b","plan.order":"tp-cp-dp-pp"}','{"tp":1,"cp":1,"pp":1,"vpp":1,"dp":8,"ep":1,"expert_tp":1,"micro_batch":2,"zero":1,"fsdp_shard":8,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.19266398587645228168,340156.98212547943693,349510613377454.125,383743576657625.24999,0.35324449244123617974,0.38784317206875329464,22967204864.0,85899345920.0,NULL,NULL,0.99953827008186724167,2941.2178087468287232,6.5360395749929525166,NULL,'compute',0,340156.98212547943693,42519.622765684929616,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,2471628800.0,9268608000.0,8220097505057045504.0,1.1538769654914169393,NULL,0.56510912810023528063,0.1651580325838627461,0.99463147560750098108,0.77383888873060324709,989429760000000.0,1978859520000000.0,3352320000000.0004882,10.666666666666666074,1436.5497569108792958,0.021920009718488758787,7456.2443540023159585,464.4588337567902272,700.0,33568.0,0.49833005647941880367,0.32080493696750117527,792.85444472371841583,1403.3086181557537201,31434.113046688882603,2.6930846751405677075,1.3296319811103070041,0.47930451856547179323,0.0011530231729230497762,0.017593737379807281029,17.602108015525789852,15830.876159999999799,19.966938780946730247,900000000000.0);
INSERT INTO runs VALUES(8,2,1,'2026-12-25T16:49:40Z','0.2.0','fast',1,2,'{"plan.tp":"1","plan.cp":"1","plan.pp":"1","plan.vpp":"1","plan.dp":"8","plan.ep":"1","plan.expert_tp":"1","plan.micro_batch":"2","plan.zero":"2","plan.fsdp_shard":"8","plan.sequence_parallel":"false","plan.recompute":"none","plan.schedule":"1f1b","plan.order":"tp-cp-dp-pp"}','dgx-h100','llama-3.2-1b','train',8,'{"job.kind":"train","job.batch":16,"job.tokens":1000000000.0,"plan.tp":1,"plan.cp":1,"plan.pp":1,"plan.vpp":1,"plan.dp":8,"plan.ep":1,"plan.expert_tp":1,"plan.micro_batch":2,"plan.zero":2,"plan.fsdp_shard":8,"plan.sequence_parallel":false,"plan.recompute":"none","plan.schedule":"1f1b","plan.order":"tp-cp-dp-pp"}','{"tp":1,"cp":1,"pp":1,"vpp":1,"dp":8,"ep":1,"expert_tp":1,"micro_batch":2,"zero":2,"fsdp_shard":8,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.19266398587645228168,340156.98212547943693,349510613377454.125,383743576657625.24999,0.35324449244123617974,0.38784317206875329464,18641862656.0,85899345920.0,NULL,NULL,0.99953827008186724167,2941.2178087468287232,6.5360395749929525166,NULL,'compute',0,340156.98212547943693,42519.622765684929616,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,2471628800.0,4943257600.0,8220097505057045504.0,1.1538769654914169393,NULL,0.56510912810023528063,0.1651580325838627461,0.99463147560750098108,0.77383888873060324709,989429760000000.0,1978859520000000.0,3352320000000.0004882,10.666666666666666074,1436.5497569108792958,0.021920009718488758787,7456.2443540023159585,464.4588337567902272,700.0,33568.0,0.49833005647941880367,0.32080493696750117527,792.85444472371841583,1403.3086181557537201,31434.113046688882603,2.6930846751405677075,1.3296319811103070041,0.47930451856547179323,0.0011530231729230497762,0.017593737379807281029,17.602108015525789852,15830.876159999999799,19.966938780946730247,900000000000.0);
CREATE TABLE operators (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  phase TEXT NOT NULL,
  name TEXT NOT NULL,
  count REAL NOT NULL,
  flops REAL NOT NULL,
  bytes REAL NOT NULL,
  intensity REAL NOT NULL,
  cycles REAL NOT NULL,
  time_s REAL NOT NULL,
  bound TEXT NOT NULL,
  limited_by TEXT NOT NULL,
  PRIMARY KEY (run, phase, name)
) WITHOUT ROWID;
INSERT INTO operators VALUES(1,'backward','activation',16.0,536870912.0,671088640.0,0.8000000000000000444,417329.03596396715146,0.00022804865353222248877,'memory','DRAM');
INSERT INTO operators VALUES(1,'backward','attention',16.0,274945015808.0,201326680.58368623257,1365.6660657736942994,1647192.1517063609789,0.00090010500093243772309,'compute','tensor units');
INSERT INTO operators VALUES(1,'backward','attention_out_dgrad',16.0,68719476736.0,81108160.606351986524,847.25724541481258712,165782.14497422389103,0.00010349459308176960385,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','attention_out_wgrad',16.0,68719476736.0,100663445.48496440053,682.66565290837661452,162953.3771483877208,0.00010300819636399036237,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','dp_reduce_scatter',18.0,0.0,274625422.22222226858,0.0,1359609.2157014538534,0.00074295585557456486711,'network','nvlink, ring');
INSERT INTO operators VALUES(1,'backward','embedding',1.0,0.0,67108864.0,0.0,46930.264367840114573,2.5644953206470007549e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'backward','final_norm',1.0,100663296.0,100663296.0,1.0,70352.814309903857065,3.8444160825084071385e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'backward','glue',16.0,637534208.0,1275068416.0,0.5,779860.1465183199616,0.00042615308552913658615,'memory','DRAM');
INSERT INTO operators VALUES(1,'backward','head_dgrad',1.0,4303557230592.0,4236221196.1250195503,1015.8953065360643676,9515895.254841022193,0.0060518557087345398876,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','head_wgrad',1.0,4303557230592.0,6197454862.4701194764,694.40719232229002953,9510760.9609947539866,0.006129571659055759944,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','loss_scale',1.0,2101346304.0,4202692608.0,0.5,2549151.6015140749515,0.0013929790172208060799,'memory','DRAM');
INSERT INTO operators VALUES(1,'backward','mlp_down_dgrad',16.0,274877906944.0,282703502.08448147773,972.3187187891895746,644256.99894082162065,0.00040336443980399608755,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','mlp_down_wgrad',16.0,274877906944.0,400363398.43014216422,686.57102028262045221,628388.14967863669152,0.00040079271245482844419,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','mlp_up_dgrad',16.0,549755813888.0,569875721.2572171688,964.69421907494120205,1227392.8197939235251,0.00077957906466463928237,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','mlp_up_wgrad',16.0,549755813888.0,792317597.36155486107,693.85788693663494088,1250057.9735087056178,0.00079800908964493136657,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','norm',32.0,100663296.0,100663296.0,1.0,70352.814309903857065,3.8444160825084071385e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'backward','qkv_dgrad',16.0,103079215104.0,112767602.80459739268,914.08536264280326119,241542.84485059854341,0.00015166818835742309546,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','qkv_wgrad',16.0,103079215104.0,163835208.97194480895,629.16399808573089556,254665.13305447777382,0.00015991685569091167369,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'backward','residual',33.0,16777216.0,100663296.0,0.16666666666666665741,66880.929841440214657,3.6546956197508317497e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'backward','rope',16.0,62914560.0,83886080.0,0.75,56313.746996898851647,3.0772539342567680126e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','activation',16.0,268435456.0,402653184.0,0.66666666666666662965,255630.63658155553276,0.00013968887244893745725,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','attention',16.0,137472507904.0,83886168.583686232568,1638.7982694293057192,741199.59988072467967,0.00040502710375995881926,'compute','tensor units');
INSERT INTO operators VALUES(1,'forward','attention_out',16.0,68719476736.0,81108160.606351986524,847.25724541481258712,165782.14497422389103,0.00010349459308176960385,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'forward','dp_all_gather',18.0,0.0,137312711.11111113429,0.0,718807.4935652692802,0.00039279098009031122125,'network','nvlink, ring');
INSERT INTO operators VALUES(1,'forward','embedding',1.0,0.0,67108864.0,0.0,46930.264367840114573,2.5644953206470007549e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','final_norm',1.0,50331648.0,67108864.0,0.75,50120.200688118107792,2.7388087807714813549e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','glue',16.0,637534208.0,1275068416.0,0.5,779860.1465183199616,0.00042615308552913658615,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','head',1.0,4303557230592.0,4121042467.6112108232,1044.2884936069549439,9715173.4722852818668,0.0061452553191677031924,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'forward','loss',1.0,6304038912.0,6304038912.0,1.0,3936975.8310851599089,0.0021513529131612896781,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','loss_scale',1.0,2101346304.0,4202692608.0,0.5,2549151.6015140749515,0.0013929790172208060799,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','mlp_down',16.0,274877906944.0,299218659.33786708116,918.65229111135624862,620538.51844182447532,0.0003934653357441638766,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'forward','mlp_up',16.0,549755813888.0,548307192.80111420155,1002.6419881152485231,1284699.5050161385443,0.00080408832235609928231,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'forward','norm',32.0,50331648.0,67108864.0,0.75,50120.200688118107792,2.7388087807714813549e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','qkv',16.0,103079215104.0,112645102.18739327788,915.0794229164110902,245339.51476993522374,0.00015332990331307926631,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'forward','residual',33.0,16777216.0,100663296.0,0.16666666666666665741,66880.929841440214657,3.6546956197508317497e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'forward','rope',16.0,62914560.0,83886080.0,0.75,56313.746996898851647,3.0772539342567680126e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'optimizer','adam',1.0,1853721600.0,4634304000.0,0.4000000000000000222,2808342.9099342017433,0.0015346136119859024853,'memory','DRAM');
INSERT INTO operators VALUES(1,'optimizer','gradient_norm',1.0,308953600.0,617907200.0,0.5,378456.19806119654095,0.00020680666560721121878,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','activation',2032.0,32768.0,49152.0,0.66666666666666662965,3642.9795351993529948,1.9906991995624879096e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','attention',2032.0,8912896.0,2236416.0000102398916,3.9853479853297377744,23292.402174062583071,1.2728088619706331096e-05,'latency','launch');
INSERT INTO operators VALUES(2,'decode','attention_out',2032.0,8388608.0,4206592.0,1.9941577409931841025,10904.64739035769162,5.9588237105779740454e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(2,'decode','cache_write',2032.0,0.0,4096.0,0.0,3590.814005995538082,1.9621934458992011499e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','embedding',127.0,0.0,16384.0,0.0,6146.6635339110225685,3.3588325321918154689e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','final_norm',127.0,16384.0,32768.0,0.5,6377.9741052980307358,3.4852317515289786204e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','glue',2032.0,93388.800000000002912,186777.60000000000581,0.5,3595.6244437873092466,1.964822100430223633e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','head',127.0,525336576.0,262932992.0,1.9979865288263254363,175326.81204057150171,9.5807001115066399042e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','logits_gather',127.0,0.0,513024.0,0.0,12505.403454468041672,6.8335538002557601254e-06,'latency','nvlink, ring');
INSERT INTO operators VALUES(2,'decode','mlp_down',2032.0,33554432.0,16801792.0,1.9970745977571915386,20160.012054537462973,1.1016400029801892118e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','mlp_up',2032.0,67108864.0,33595392.0,1.9975615703486955254,27487.892328430290945,1.5020706190399065846e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','norm',4064.0,16384.0,32768.0,0.5,6377.9741052980307358,3.4852317515289786204e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','qkv',2032.0,12582912.0,6305792.0,1.9954530691783045615,13411.693110095086013,7.3287940492322877139e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','rope',2032.0,7680.0,10240.0,0.75,3490.9727057472446176,1.9076353583318275892e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','sample',127.0,513024.0,1026048.0,0.5,3657.6589039655464149,1.998720712549478937e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','tp_all_reduce',4191.0,0.0,8192.0,0.0,8377.5234122268520875,4.5778816460256019447e-06,'latency','nvlink, one-shot');
INSERT INTO operators VALUES(2,'prefill','activation',16.0,33554432.0,50331648.0,0.66666666666666662965,36316.41869285012217,1.9845037537076569926e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','attention',16.0,4299161600.0,10485761.426063302904,409.99994424000982462,48086.350128178339219,2.6276694059113845534e-05,'latency','launch');
INSERT INTO operators VALUES(2,'prefill','attention_out',16.0,8589934592.0,16777216.0,512.0,28364.589300584993907,1.6469750956258227971e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','cache_write',16.0,0.0,4194304.0,0.0,6979.7609683893469989,3.8140770319067469115e-06,'latency','launch');
INSERT INTO operators VALUES(2,'prefill','embedding',1.0,0.0,16777216.0,0.0,23467.112010203072713,1.2823558475520805576e-05,'memory','bytes in flight');
INSERT INTO operators VALUES(2,'prefill','final_norm',1.0,16384.0,32768.0,0.5,8405.6141052980310633,4.593231751528978854e-06,'latency','launch');
INSERT INTO operators VALUES(2,'prefill','glue',16.0,95630131.20000000298,191260262.40000000596,0.5,121621.02350772537465,6.64595756872816268e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','head',1.0,525336576.0,262932992.0,1.9979865288263254363,177354.45204057148657,9.6915001115066389111e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','logits_gather',1.0,0.0,513024.0,0.0,12505.403454468041672,6.8335538002557601254e-06,'latency','nvlink, ring');
INSERT INTO operators VALUES(2,'prefill','mlp_down',16.0,34359738368.0,41943040.0,819.2000000000000455,84463.013715421198868,5.257593563835627216e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','mlp_up',16.0,68719476736.0,78240941.704093813894,878.30584907702325377,165796.18060310996952,0.00010340462310399795194,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','norm',32.0,16777216.0,33554432.0,0.5,25613.999352425034885,1.3996720957609309622e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','qkv',16.0,12884901888.0,20971520.0,614.39999999999997727,39021.906137362049776,2.3171941342553892902e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','rope',16.0,7864320.0,10485760.0,0.75,9170.9917578900185617,5.0114709059508300804e-06,'latency','launch');
INSERT INTO operators VALUES(2,'prefill','sample',1.0,513024.0,1026048.0,0.5,5685.2989039655458325,3.1067207125494787471e-06,'latency','launch');
INSERT INTO operators VALUES(2,'prefill','tp_all_reduce',33.0,0.0,8388608.0,0.0,84495.476033519909837,4.6172391275147493076e-05,'network','nvlink, ring');
INSERT INTO operators VALUES(3,'decode','activation',1856.0,4096.0,6144.0,0.66666666666666662965,3604.2706621463626106,1.9695468099160451909e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','attention',1856.0,400701.79310344828989,101199.44827586288737,3.9595254710397447261,20417.446837969018815,1.1157074774846459136e-05,'latency','launch');
INSERT INTO operators VALUES(3,'decode','attention_out',1856.0,1048576.0,1053184.0,0.99562469615945548007,7022.4557329402477988,3.8374075043389334581e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','cache_write',1856.0,0.0,512.0,0.0,3588.9598132504611385,1.9611802258199241987e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','embedding',116.0,0.0,8192.0,0.0,6141.722726105975198,3.3561326372163801318e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','final_norm',116.0,8192.0,16384.0,0.5,6377.7191995202201723,3.4850924587542187337e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','glue',1856.0,46694.400000000001456,93388.800000000002912,0.5,3581.8939500290484828,1.9573190983765293492e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','head',116.0,65667072.0,65703232.0,0.99944964655619983329,48083.981314748845763,2.627539962554581855e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'decode','logits_gather',116.0,0.0,256512.0,0.0,20471.811819836559151,1.1186782415211234386e-05,'latency','nvlink, ring');
INSERT INTO operators VALUES(3,'decode','mlp_down',1856.0,4194304.0,4200448.0,0.9985372988785957693,10895.125097934245787,5.9536202720952165669e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(3,'decode','mlp_up',1856.0,8388608.0,8396800.0,0.99902439024390243815,14763.812301318486788,8.0676569952560036628e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','norm',3712.0,8192.0,16384.0,0.5,6377.7191995202201723,3.4850924587542187337e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','qkv',1856.0,1572864.0,1577728.0,0.99691708583482074867,10429.699811893442529,5.6992895146958702625e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','rope',1856.0,960.0,1280.0,0.75,3591.1631753628962542,1.9623842488321836963e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','sample',116.0,256512.0,513024.0,0.5,3610.1287280881247171,1.9727479388459697264e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','tp_all_reduce',3828.0,0.0,4096.0,0.0,8582.8569427939801241,4.6900857610896064643e-06,'latency','nvlink, one-shot');
INSERT INTO operators VALUES(3,'prefill','activation',64.0,3014656.0,4521984.0,0.66666666666666662965,7137.2306234622756165,3.9001260237498776297e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','attention',64.0,581287936.0,942268.89328308450054,616.90239393837714488,36941.979394653521012,2.0186873986149463284e-05,'compute','vector units');
INSERT INTO operators VALUES(3,'prefill','attention_out',64.0,771751936.0,4440064.0,173.81549815498155454,10764.121905000640254,5.8820338278692020908e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','cache_write',64.0,0.0,376832.0,0.0,5635.6460690460780825,3.0795880158721741118e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','embedding',4.0,0.0,6029312.0,0.0,13014.130265695854176,7.1115465932764219429e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(3,'prefill','final_norm',4.0,8192.0,16384.0,0.5,8405.3591995202205002,4.5930924587542189671e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','glue',64.0,34367078.399999998509,68734156.799999997018,0.5,46011.93823256763426,2.514313564621182241e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'prefill','head',4.0,65667072.0,65703232.0,0.99944964655619983329,50111.62131474884518,2.7383399625545818785e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'prefill','logits_gather',4.0,0.0,256512.0,0.0,20471.811819836559151,1.1186782415211234386e-05,'latency','nvlink, ring');
INSERT INTO operators VALUES(3,'prefill','mlp_down',64.0,3087007744.0,8716288.0,354.1654135338345668,17300.043175063598028,9.6960693510412501901e-06,'compute','tensor units, power');
INSERT INTO operators VALUES(3,'prefill','mlp_up',64.0,6174015488.0,14417920.0,428.21818181818179028,26120.649049622938037,1.4996492837000098752e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(3,'prefill','norm',128.0,6029312.0,12058624.0,0.5,13296.942370866107012,7.2660887272492395089e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','qkv',64.0,1157627904.0,5152768.0,224.66136724960253446,14935.300910724308777,8.1613666178821355151e-06,'memory','cache');
INSERT INTO operators VALUES(3,'prefill','rope',64.0,706560.0,942080.0,0.75,5746.2120535187523272,3.1400065866222689112e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','sample',4.0,256512.0,513024.0,0.5,5637.7687280881245896,3.0807479388459699601e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','tp_all_reduce',132.0,0.0,3014656.0,0.0,62492.556600965530376,3.4148938033314501973e-05,'latency','nvlink, in-switch');
INSERT INTO operators VALUES(4,'forward','attend',32.0,137455730688.0,37763229.655566424131,3639.9357772551788911,448888.39934782887577,0.0002520339351773784927,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'forward','down',32.0,481036337152.0,530281133.68563157318,907.13454919400260227,1097992.9355042732786,0.00069350020024412293,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'forward','down_sum',32.0,0.0,134217728.0,0.0,1045184.2399393061641,0.00057113892892858260721,'network','nvlink, in-switch');
INSERT INTO operators VALUES(4,'forward','gate',32.0,117440512.0,176160768.0,0.66666666666666662965,112737.12738637621805,6.1604987642828538388e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'forward','norm',32.0,201326592.0,268435456.0,0.75,182976.38242926984094,9.998709422364471841e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'forward','out',32.0,137438953472.0,185969895.37544298172,739.03872018927097542,338318.99888410378481,0.0002100831206524433458,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'forward','out_sum',32.0,0.0,134217728.0,0.0,1045184.2399393061641,0.00057113892892858260721,'network','nvlink, in-switch');
INSERT INTO operators VALUES(4,'forward','qkv',32.0,171798691840.0,195141130.08781090378,880.38176145998988889,377798.21109656803309,0.00024079142191334819075,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'forward','residual',32.0,67108864.0,402653184.0,0.16666666666666665741,249238.68105456716147,0.00013619600057626621617,'memory','DRAM');
INSERT INTO operators VALUES(4,'forward','up',32.0,962072674304.0,1035046922.1665794848,929.49667662425542857,2157559.8977407827042,0.0013691206302433216526,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','activation',16.0,536870912.0,671088640.0,0.8000000000000000444,417329.03596396715146,0.00022804865353222248877,'memory','DRAM');
INSERT INTO operators VALUES(7,'backward','attention',16.0,274945015808.0,201326680.58368623257,1365.6660657736942994,1647192.1517063609789,0.00090010500093243772309,'compute','tensor units');
INSERT INTO operators VALUES(7,'backward','attention_out_dgrad',16.0,68719476736.0,81108160.606351986524,847.25724541481258712,165782.14497422389103,0.00010349459308176960385,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','attention_out_wgrad',16.0,68719476736.0,100663445.48496440053,682.66565290837661452,162953.3771483877208,0.00010300819636399036237,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','dp_reduce_scatter',18.0,0.0,274625422.22222226858,0.0,1359609.2157014538534,0.00074295585557456486711,'network','nvlink, ring');
INSERT INTO operators VALUES(7,'backward','embedding',1.0,0.0,67108864.0,0.0,46930.264367840114573,2.5644953206470007549e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'backward','final_norm',1.0,100663296.0,100663296.0,1.0,70352.814309903857065,3.8444160825084071385e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'backward','glue',16.0,637534208.0,1275068416.0,0.5,779860.1465183199616,0.00042615308552913658615,'memory','DRAM');
INSERT INTO operators VALUES(7,'backward','head_dgrad',1.0,4303557230592.0,4236221196.1250195503,1015.8953065360643676,9515895.254841022193,0.0060518557087345398876,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','head_wgrad',1.0,4303557230592.0,6197454862.4701194764,694.40719232229002953,9510760.9609947539866,0.006129571659055759944,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','loss_scale',1.0,2101346304.0,4202692608.0,0.5,2549151.6015140749515,0.0013929790172208060799,'memory','DRAM');
INSERT INTO operators VALUES(7,'backward','mlp_down_dgrad',16.0,274877906944.0,282703502.08448147773,972.3187187891895746,644256.99894082162065,0.00040336443980399608755,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','mlp_down_wgrad',16.0,274877906944.0,400363398.43014216422,686.57102028262045221,628388.14967863669152,0.00040079271245482844419,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','mlp_up_dgrad',16.0,549755813888.0,569875721.2572171688,964.69421907494120205,1227392.8197939235251,0.00077957906466463928237,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','mlp_up_wgrad',16.0,549755813888.0,792317597.36155486107,693.85788693663494088,1250057.9735087056178,0.00079800908964493136657,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','norm',32.0,100663296.0,100663296.0,1.0,70352.814309903857065,3.8444160825084071385e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'backward','qkv_dgrad',16.0,103079215104.0,112767602.80459739268,914.08536264280326119,241542.84485059854341,0.00015166818835742309546,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','qkv_wgrad',16.0,103079215104.0,163835208.97194480895,629.16399808573089556,254665.13305447777382,0.00015991685569091167369,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'backward','residual',33.0,16777216.0,100663296.0,0.16666666666666665741,66880.929841440214657,3.6546956197508317497e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'backward','rope',16.0,62914560.0,83886080.0,0.75,56313.746996898851647,3.0772539342567680126e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','activation',16.0,268435456.0,402653184.0,0.66666666666666662965,255630.63658155553276,0.00013968887244893745725,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','attention',16.0,137472507904.0,83886168.583686232568,1638.7982694293057192,741199.59988072467967,0.00040502710375995881926,'compute','tensor units');
INSERT INTO operators VALUES(7,'forward','attention_out',16.0,68719476736.0,81108160.606351986524,847.25724541481258712,165782.14497422389103,0.00010349459308176960385,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'forward','dp_all_gather',18.0,0.0,137312711.11111113429,0.0,718807.4935652692802,0.00039279098009031122125,'network','nvlink, ring');
INSERT INTO operators VALUES(7,'forward','embedding',1.0,0.0,67108864.0,0.0,46930.264367840114573,2.5644953206470007549e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','final_norm',1.0,50331648.0,67108864.0,0.75,50120.200688118107792,2.7388087807714813549e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','glue',16.0,637534208.0,1275068416.0,0.5,779860.1465183199616,0.00042615308552913658615,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','head',1.0,4303557230592.0,4121042467.6112108232,1044.2884936069549439,9715173.4722852818668,0.0061452553191677031924,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'forward','loss',1.0,6304038912.0,6304038912.0,1.0,3936975.8310851599089,0.0021513529131612896781,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','loss_scale',1.0,2101346304.0,4202692608.0,0.5,2549151.6015140749515,0.0013929790172208060799,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','mlp_down',16.0,274877906944.0,299218659.33786708116,918.65229111135624862,620538.51844182447532,0.0003934653357441638766,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'forward','mlp_up',16.0,549755813888.0,548307192.80111420155,1002.6419881152485231,1284699.5050161385443,0.00080408832235609928231,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'forward','norm',32.0,50331648.0,67108864.0,0.75,50120.200688118107792,2.7388087807714813549e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','qkv',16.0,103079215104.0,112645102.18739327788,915.0794229164110902,245339.51476993522374,0.00015332990331307926631,'compute','tensor units, power');
INSERT INTO operators VALUES(7,'forward','residual',33.0,16777216.0,100663296.0,0.16666666666666665741,66880.929841440214657,3.6546956197508317497e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'forward','rope',16.0,62914560.0,83886080.0,0.75,56313.746996898851647,3.0772539342567680126e-05,'memory','DRAM');
INSERT INTO operators VALUES(7,'optimizer','adam',1.0,1853721600.0,4634304000.0,0.4000000000000000222,2808342.9099342017433,0.0015346136119859024853,'memory','DRAM');
INSERT INTO operators VALUES(7,'optimizer','gradient_norm',1.0,308953600.0,617907200.0,0.5,378456.19806119654095,0.00020680666560721121878,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','activation',16.0,536870912.0,671088640.0,0.8000000000000000444,417329.03596396715146,0.00022804865353222248877,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','attention',16.0,274945015808.0,201326680.58368623257,1365.6660657736942994,1647192.1517063609789,0.00090010500093243772309,'compute','tensor units');
INSERT INTO operators VALUES(8,'backward','attention_out_dgrad',16.0,68719476736.0,81108160.606351986524,847.25724541481258712,165782.14497422389103,0.00010349459308176960385,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','attention_out_wgrad',16.0,68719476736.0,100663445.48496440053,682.66565290837661452,162953.3771483877208,0.00010300819636399036237,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','dp_reduce_scatter',18.0,0.0,274625422.22222226858,0.0,1359609.2157014538534,0.00074295585557456486711,'network','nvlink, ring');
INSERT INTO operators VALUES(8,'backward','embedding',1.0,0.0,67108864.0,0.0,46930.264367840114573,2.5644953206470007549e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','final_norm',1.0,100663296.0,100663296.0,1.0,70352.814309903857065,3.8444160825084071385e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','glue',16.0,637534208.0,1275068416.0,0.5,779860.1465183199616,0.00042615308552913658615,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','head_dgrad',1.0,4303557230592.0,4236221196.1250195503,1015.8953065360643676,9515895.254841022193,0.0060518557087345398876,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','head_wgrad',1.0,4303557230592.0,6197454862.4701194764,694.40719232229002953,9510760.9609947539866,0.006129571659055759944,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','loss_scale',1.0,2101346304.0,4202692608.0,0.5,2549151.6015140749515,0.0013929790172208060799,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','mlp_down_dgrad',16.0,274877906944.0,282703502.08448147773,972.3187187891895746,644256.99894082162065,0.00040336443980399608755,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','mlp_down_wgrad',16.0,274877906944.0,400363398.43014216422,686.57102028262045221,628388.14967863669152,0.00040079271245482844419,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','mlp_up_dgrad',16.0,549755813888.0,569875721.2572171688,964.69421907494120205,1227392.8197939235251,0.00077957906466463928237,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','mlp_up_wgrad',16.0,549755813888.0,792317597.36155486107,693.85788693663494088,1250057.9735087056178,0.00079800908964493136657,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','norm',32.0,100663296.0,100663296.0,1.0,70352.814309903857065,3.8444160825084071385e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','qkv_dgrad',16.0,103079215104.0,112767602.80459739268,914.08536264280326119,241542.84485059854341,0.00015166818835742309546,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','qkv_wgrad',16.0,103079215104.0,163835208.97194480895,629.16399808573089556,254665.13305447777382,0.00015991685569091167369,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'backward','residual',33.0,16777216.0,100663296.0,0.16666666666666665741,66880.929841440214657,3.6546956197508317497e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'backward','rope',16.0,62914560.0,83886080.0,0.75,56313.746996898851647,3.0772539342567680126e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','activation',16.0,268435456.0,402653184.0,0.66666666666666662965,255630.63658155553276,0.00013968887244893745725,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','attention',16.0,137472507904.0,83886168.583686232568,1638.7982694293057192,741199.59988072467967,0.00040502710375995881926,'compute','tensor units');
INSERT INTO operators VALUES(8,'forward','attention_out',16.0,68719476736.0,81108160.606351986524,847.25724541481258712,165782.14497422389103,0.00010349459308176960385,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'forward','dp_all_gather',18.0,0.0,137312711.11111113429,0.0,718807.4935652692802,0.00039279098009031122125,'network','nvlink, ring');
INSERT INTO operators VALUES(8,'forward','embedding',1.0,0.0,67108864.0,0.0,46930.264367840114573,2.5644953206470007549e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','final_norm',1.0,50331648.0,67108864.0,0.75,50120.200688118107792,2.7388087807714813549e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','glue',16.0,637534208.0,1275068416.0,0.5,779860.1465183199616,0.00042615308552913658615,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','head',1.0,4303557230592.0,4121042467.6112108232,1044.2884936069549439,9715173.4722852818668,0.0061452553191677031924,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'forward','loss',1.0,6304038912.0,6304038912.0,1.0,3936975.8310851599089,0.0021513529131612896781,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','loss_scale',1.0,2101346304.0,4202692608.0,0.5,2549151.6015140749515,0.0013929790172208060799,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','mlp_down',16.0,274877906944.0,299218659.33786708116,918.65229111135624862,620538.51844182447532,0.0003934653357441638766,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'forward','mlp_up',16.0,549755813888.0,548307192.80111420155,1002.6419881152485231,1284699.5050161385443,0.00080408832235609928231,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'forward','norm',32.0,50331648.0,67108864.0,0.75,50120.200688118107792,2.7388087807714813549e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','qkv',16.0,103079215104.0,112645102.18739327788,915.0794229164110902,245339.51476993522374,0.00015332990331307926631,'compute','tensor units, power');
INSERT INTO operators VALUES(8,'forward','residual',33.0,16777216.0,100663296.0,0.16666666666666665741,66880.929841440214657,3.6546956197508317497e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'forward','rope',16.0,62914560.0,83886080.0,0.75,56313.746996898851647,3.0772539342567680126e-05,'memory','DRAM');
INSERT INTO operators VALUES(8,'optimizer','adam',1.0,1853721600.0,4634304000.0,0.4000000000000000222,2808342.9099342017433,0.0015346136119859024853,'memory','DRAM');
INSERT INTO operators VALUES(8,'optimizer','gradient_norm',1.0,308953600.0,617907200.0,0.5,378456.19806119654095,0.00020680666560721121878,'memory','DRAM');
CREATE TABLE ladder (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  phase TEXT NOT NULL,
  position INTEGER NOT NULL,
  cause TEXT NOT NULL,
  time_s REAL NOT NULL,
  flops_per_chip REAL NOT NULL,
  PRIMARY KEY (run, phase, position)
) WITHOUT ROWID;
INSERT INTO ladder VALUES(1,'all',0,'marketed',0.03402874595131644142,1978859520000000.0);
INSERT INTO ladder VALUES(1,'all',1,'dense',0.03402874595131644142,989429760000000.0);
INSERT INTO ladder VALUES(1,'all',2,'power',0.0097406711573939895598,865548815432413.37501);
INSERT INTO ladder VALUES(1,'all',3,'quantisation',0.010593386019775991382,761816130393063.74998);
INSERT INTO ladder VALUES(1,'all',4,'memory',0.012272614068466075956,668938237535847.125);
INSERT INTO ladder VALUES(1,'all',5,'vector',0.035406690838972659785,494875323452719.81249);
INSERT INTO ladder VALUES(1,'all',6,'launch',0.036273088567255196146,390719319062409.43749);
INSERT INTO ladder VALUES(1,'all',7,'recompute',0.0011115291935750951785,388215529903988.25);
INSERT INTO ladder VALUES(1,'all',8,'data_parallel',0.0087920276232879290834,369487143097702.06249);
INSERT INTO ladder VALUES(1,'all',9,'imbalance',0.0086750662274993235734,352698528160918.3125);
INSERT INTO ladder VALUES(1,'all',10,'optimizer',0.001741420277593113677,349510613377454.125);
INSERT INTO ladder VALUES(1,'all',11,'achieved',0.0,349510613377454.125);
INSERT INTO ladder VALUES(2,'all',0,'marketed',0.0012098723629740022744,1978859520000000.0);
INSERT INTO ladder VALUES(2,'all',1,'dense',0.0012098723629740022744,989429760000000.0);
INSERT INTO ladder VALUES(2,'all',2,'power',0.00026112689419713916525,893055611266599.49999);
INSERT INTO ladder VALUES(2,'all',3,'quantisation',0.020397948074317846095,103738729932987.09374);
INSERT INTO ladder VALUES(2,'all',4,'memory',0.053489641932698360482,31268323701134.80078);
INSERT INTO ladder VALUES(2,'all',5,'vector',0.010072538604563939512,27633192565329.234376);
INSERT INTO ladder VALUES(2,'all',6,'launch',0.13143253033993504419,10978716386073.55664);
INSERT INTO ladder VALUES(2,'all',7,'tensor_parallel',0.023327941777005912343,9917783102822.1875003);
INSERT INTO ladder VALUES(2,'all',8,'achieved',0.0,9917783102822.1875003);
INSERT INTO ladder VALUES(2,'decode',0,'marketed',0.00016776870342771982389,1978859520000000.0);
INSERT INTO ladder VALUES(2,'decode',1,'dense',0.00016776870342771982389,989429760000000.0);
INSERT INTO ladder VALUES(2,'decode',2,'quantisation',0.0200965115250100676,16248526863022.164062);
INSERT INTO ladder VALUES(2,'decode',3,'memory',0.052934857914558930414,4525074181346.3769532);
INSERT INTO ladder VALUES(2,'decode',4,'vector',0.0083394847060415007444,4063215736590.4423827);
INSERT INTO ladder VALUES(2,'decode',5,'launch',0.13023473973629628996,1566428818782.1103515);
INSERT INTO ladder VALUES(2,'decode',6,'tensor_parallel',0.021746419311125787798,1420660600377.5671386);
INSERT INTO ladder VALUES(2,'decode',7,'achieved',0.0,1420660600377.5671386);
INSERT INTO ladder VALUES(2,'prefill',0,'marketed',0.0010421036595462825589,1978859520000000.0);
INSERT INTO ladder VALUES(2,'prefill',1,'dense',0.0010421036595462825589,989429760000000.0);
INSERT INTO ladder VALUES(2,'prefill',2,'power',0.00026112689419713916525,879267754606056.37504);
INSERT INTO ladder VALUES(2,'prefill',3,'quantisation',0.00030143654930777724837,779129336269464.5);
INSERT INTO ladder VALUES(2,'prefill',4,'memory',0.00055478401813943028532,644117276995442.37498);
INSERT INTO ladder VALUES(2,'prefill',5,'vector',0.0017330538985224381177,417900766110904.37499);
INSERT INTO ladder VALUES(2,'prefill',6,'launch',0.0011977906036387494549,336275681407594.12499);
INSERT INTO ladder VALUES(2,'prefill',7,'tensor_parallel',0.0015815224658801232439,267331820918020.09374);
INSERT INTO ladder VALUES(2,'prefill',8,'achieved',0.0,267331820918020.09374);
INSERT INTO ladder VALUES(3,'all',0,'marketed',0.00039933671137605563673,1978859520000000.0);
INSERT INTO ladder VALUES(3,'all',1,'dense',0.00039933671137605563673,989429760000000.0);
INSERT INTO ladder VALUES(3,'all',2,'power',4.0091966783342041554e-05,942136219318331.87502);
INSERT INTO ladder VALUES(3,'all',3,'quantisation',0.015876045784265387095,47277306621963.25781);
INSERT INTO ladder VALUES(3,'all',4,'memory',0.015263014944371081429,24711850332532.082031);
INSERT INTO ladder VALUES(3,'all',5,'vector',0.0098737779472790540569,18881743499154.093749);
INSERT INTO ladder VALUES(3,'all',6,'launch',0.12250632758042671877,4807989764038.9902342);
INSERT INTO ladder VALUES(3,'all',7,'tensor_parallel',0.025553770003673873661,4161045612925.0629883);
INSERT INTO ladder VALUES(3,'all',8,'idle',0.1573346796961793137,2275707668801.3564453);
INSERT INTO ladder VALUES(3,'all',9,'achieved',0.0,2275707668801.3564453);
INSERT INTO ladder VALUES(3,'decode',0,'marketed',1.8485577082298393792e-05,1978859520000000.0);
INSERT INTO ladder VALUES(3,'decode',1,'dense',1.8485577082298387016e-05,989429760000000.0);
INSERT INTO ladder VALUES(3,'decode',2,'quantisation',0.015053413965096365534,2424083938408.5576171);
INSERT INTO ladder VALUES(3,'decode',3,'memory',0.014685358073234096656,1228528871824.0974121);
INSERT INTO ladder VALUES(3,'decode',4,'vector',0.007661131281030362887,977121106033.27392574);
INSERT INTO ladder VALUES(3,'decode',5,'launch',0.11399648581036510297,241560777119.54077149);
INSERT INTO ladder VALUES(3,'decode',6,'tensor_parallel',0.020797363053615514072,212391607508.47308348);
INSERT INTO ladder VALUES(3,'decode',7,'achieved',0.0,212391607508.47308348);
INSERT INTO ladder VALUES(3,'prefill',0,'marketed',0.00038085113429375724294,1978859520000000.0);
INSERT INTO ladder VALUES(3,'prefill',1,'dense',0.00038085113429375724294,989429760000000.0);
INSERT INTO ladder VALUES(3,'prefill',2,'power',4.0091966783342041554e-05,939955489267656.62501);
INSERT INTO ladder VALUES(3,'prefill',3,'quantisation',0.00082263181916902047667,463949030301335.37499);
INSERT INTO ladder VALUES(3,'prefill',4,'memory',0.000577656871136985532,342244555830406.56249);
INSERT INTO ladder VALUES(3,'prefill',5,'vector',0.0022126466662486907362,170712809721893.625);
INSERT INTO ladder VALUES(3,'prefill',6,'launch',0.0085098417700616209996,58311480643496.171874);
INSERT INTO ladder VALUES(3,'prefill',7,'tensor_parallel',0.0047564069500583595895,42624954315257.523435);
INSERT INTO ladder VALUES(3,'prefill',8,'achieved',0.0,42624954315257.523435);
INSERT INTO ladder VALUES(4,'all',0,'marketed',0.0305598632886239438,1978859520000000.0);
INSERT INTO ladder VALUES(4,'all',1,'dense',0.0305598632886239438,989429760000000.0);
INSERT INTO ladder VALUES(4,'all',2,'power',0.0090948041286926829818,861270107349383.24997);
INSERT INTO ladder VALUES(4,'all',3,'quantisation',0.004713734606621376201,807087634370382.37497);
INSERT INTO ladder VALUES(4,'all',4,'memory',0.011294550805814741745,701365127248531.62501);
INSERT INTO ladder VALUES(4,'all',5,'vector',0.011013900661999182981,621922236794369.87497);
INSERT INTO ladder VALUES(4,'all',6,'launch',0.00078943972117145660635,616913674439917.87498);
INSERT INTO ladder VALUES(4,'all',7,'tensor_parallel',0.020903519698794250508,508482645632716.50001);
INSERT INTO ladder VALUES(4,'all',8,'achieved',0.0,508482645632716.50001);
INSERT INTO ladder VALUES(7,'all',0,'marketed',0.03402874595131644142,1978859520000000.0);
INSERT INTO ladder VALUES(7,'all',1,'dense',0.03402874595131644142,989429760000000.0);
INSERT INTO ladder VALUES(7,'all',2,'power',0.0097406711573939895598,865548815432413.37501);
INSERT INTO ladder VALUES(7,'all',3,'quantisation',0.010593386019775991382,761816130393063.74998);
INSERT INTO ladder VALUES(7,'all',4,'memory',0.012272614068466075956,668938237535847.125);
INSERT INTO ladder VALUES(7,'all',5,'vector',0.035406690838972659785,494875323452719.81249);
INSERT INTO ladder VALUES(7,'all',6,'launch',0.036273088567255196146,390719319062409.43749);
INSERT INTO ladder VALUES(7,'all',7,'recompute',0.0011115291935750951785,388215529903988.25);
INSERT INTO ladder VALUES(7,'all',8,'data_parallel',0.0087920276232879290834,369487143097702.06249);
INSERT INTO ladder VALUES(7,'all',9,'imbalance',0.0086750662274993235734,352698528160918.3125);
INSERT INTO ladder VALUES(7,'all',10,'optimizer',0.001741420277593113677,349510613377454.125);
INSERT INTO ladder VALUES(7,'all',11,'achieved',0.0,349510613377454.125);
INSERT INTO ladder VALUES(8,'all',0,'marketed',0.03402874595131644142,1978859520000000.0);
INSERT INTO ladder VALUES(8,'all',1,'dense',0.03402874595131644142,989429760000000.0);
INSERT INTO ladder VALUES(8,'all',2,'power',0.0097406711573939895598,865548815432413.37501);
INSERT INTO ladder VALUES(8,'all',3,'quantisation',0.010593386019775991382,761816130393063.74998);
INSERT INTO ladder VALUES(8,'all',4,'memory',0.012272614068466075956,668938237535847.125);
INSERT INTO ladder VALUES(8,'all',5,'vector',0.035406690838972659785,494875323452719.81249);
INSERT INTO ladder VALUES(8,'all',6,'launch',0.036273088567255196146,390719319062409.43749);
INSERT INTO ladder VALUES(8,'all',7,'recompute',0.0011115291935750951785,388215529903988.25);
INSERT INTO ladder VALUES(8,'all',8,'data_parallel',0.0087920276232879290834,369487143097702.06249);
INSERT INTO ladder VALUES(8,'all',9,'imbalance',0.0086750662274993235734,352698528160918.3125);
INSERT INTO ladder VALUES(8,'all',10,'optimizer',0.001741420277593113677,349510613377454.125);
INSERT INTO ladder VALUES(8,'all',11,'achieved',0.0,349510613377454.125);
CREATE TABLE memory (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  kind TEXT NOT NULL,
  bytes REAL NOT NULL,
  PRIMARY KEY (run, kind)
) WITHOUT ROWID;
INSERT INTO memory VALUES(1,'activations',9953083392.0);
INSERT INTO memory VALUES(1,'gradients',4943257600.0);
INSERT INTO memory VALUES(1,'kv_cache',0.0);
INSERT INTO memory VALUES(1,'optimizer',1853721600.0);
INSERT INTO memory VALUES(1,'reserved',1610612736.0);
INSERT INTO memory VALUES(1,'weights',2471628800.0);
INSERT INTO memory VALUES(1,'workspace',2134900736.0);
INSERT INTO memory VALUES(2,'activations',41943040.0);
INSERT INTO memory VALUES(2,'gradients',0.0);
INSERT INTO memory VALUES(2,'kv_cache',37748736.0);
INSERT INTO memory VALUES(2,'optimizer',0.0);
INSERT INTO memory VALUES(2,'reserved',1610612736.0);
INSERT INTO memory VALUES(2,'weights',1235881984.0);
INSERT INTO memory VALUES(2,'workspace',0.0);
INSERT INTO memory VALUES(3,'activations',67108864.0);
INSERT INTO memory VALUES(3,'gradients',0.0);
INSERT INTO memory VALUES(3,'kv_cache',8454144.0);
INSERT INTO memory VALUES(3,'optimizer',0.0);
INSERT INTO memory VALUES(3,'reserved',1610612736.0);
INSERT INTO memory VALUES(3,'weights',309071872.0);
INSERT INTO memory VALUES(3,'workspace',0.0);
INSERT INTO memory VALUES(4,'activations',268435456.0);
INSERT INTO memory VALUES(4,'gradients',0.0);
INSERT INTO memory VALUES(4,'kv_cache',134217728.0);
INSERT INTO memory VALUES(4,'optimizer',0.0);
INSERT INTO memory VALUES(4,'reserved',1610612736.0);
INSERT INTO memory VALUES(4,'weights',6845104128.0);
INSERT INTO memory VALUES(4,'workspace',0.0);
INSERT INTO memory VALUES(7,'activations',9953083392.0);
INSERT INTO memory VALUES(7,'gradients',4943257600.0);
INSERT INTO memory VALUES(7,'kv_cache',0.0);
INSERT INTO memory VALUES(7,'optimizer',1853721600.0);
INSERT INTO memory VALUES(7,'reserved',1610612736.0);
INSERT INTO memory VALUES(7,'weights',2471628800.0);
INSERT INTO memory VALUES(7,'workspace',2134900736.0);
INSERT INTO memory VALUES(8,'activations',9953083392.0);
INSERT INTO memory VALUES(8,'gradients',617907200.0);
INSERT INTO memory VALUES(8,'kv_cache',0.0);
INSERT INTO memory VALUES(8,'optimizer',1853721600.0);
INSERT INTO memory VALUES(8,'reserved',1610612736.0);
INSERT INTO memory VALUES(8,'weights',2471628800.0);
INSERT INTO memory VALUES(8,'workspace',2134908928.0);
CREATE TABLE bounds (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  bound TEXT NOT NULL,
  share REAL NOT NULL,
  PRIMARY KEY (run, bound)
) WITHOUT ROWID;
INSERT INTO bounds VALUES(1,'compute',0.56510912810023528063);
INSERT INTO bounds VALUES(1,'latency',0.22409884299172183608);
INSERT INTO bounds VALUES(1,'memory',0.1651580325838627461);
INSERT INTO bounds VALUES(1,'network',0.045633996324180206571);
INSERT INTO bounds VALUES(2,'compute',0.012965770201011594248);
INSERT INTO bounds VALUES(2,'latency',0.65275741561987321581);
INSERT INTO bounds VALUES(2,'memory',0.32775991560027112337);
INSERT INTO bounds VALUES(2,'network',0.0065168985788439798279);
INSERT INTO bounds VALUES(3,'compute',0.0036141360121725758791);
INSERT INTO bounds VALUES(3,'latency',0.9408381195395518759);
INSERT INTO bounds VALUES(3,'memory',0.05122957307827396417);
INSERT INTO bounds VALUES(3,'network',0.0043181713700014790965);
INSERT INTO bounds VALUES(4,'compute',0.74411148412027283693);
INSERT INTO bounds VALUES(4,'latency',0.0);
INSERT INTO bounds VALUES(4,'memory',0.080124817813472651306);
INSERT INTO bounds VALUES(4,'network',0.17576369806625447012);
INSERT INTO bounds VALUES(7,'compute',0.56510912810023528063);
INSERT INTO bounds VALUES(7,'latency',0.22409884299172183608);
INSERT INTO bounds VALUES(7,'memory',0.1651580325838627461);
INSERT INTO bounds VALUES(7,'network',0.045633996324180206571);
INSERT INTO bounds VALUES(8,'compute',0.56510912810023528063);
INSERT INTO bounds VALUES(8,'latency',0.22409884299172183608);
INSERT INTO bounds VALUES(8,'memory',0.1651580325838627461);
INSERT INTO bounds VALUES(8,'network',0.045633996324180206571);
CREATE TABLE roofline (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  level TEXT NOT NULL,
  bandwidth REAL NOT NULL,
  peak_flops REAL NOT NULL,
  PRIMARY KEY (run, level)
) WITHOUT ROWID;
INSERT INTO roofline VALUES(1,'l2',9369600000000.0,989429760000000.0);
INSERT INTO roofline VALUES(1,'memory',3352320000000.0,989429760000000.0);
INSERT INTO roofline VALUES(1,'sram',30919680000000.0,989429760000000.0);
INSERT INTO roofline VALUES(2,'l2',9369600000000.0,989429760000000.0);
INSERT INTO roofline VALUES(2,'memory',3352320000000.0,989429760000000.0);
INSERT INTO roofline VALUES(2,'sram',30919680000000.0,989429760000000.0);
INSERT INTO roofline VALUES(3,'l2',9369600000000.0,989429760000000.0);
INSERT INTO roofline VALUES(3,'memory',3352320000000.0,989429760000000.0);
INSERT INTO roofline VALUES(3,'sram',30919680000000.0,989429760000000.0);
INSERT INTO roofline VALUES(4,'l2',9369600000000.0,989429760000000.0);
INSERT INTO roofline VALUES(4,'memory',3352320000000.0,989429760000000.0);
INSERT INTO roofline VALUES(4,'sram',30919680000000.0,989429760000000.0);
INSERT INTO roofline VALUES(7,'l2',9369600000000.0,989429760000000.0);
INSERT INTO roofline VALUES(7,'memory',3352320000000.0,989429760000000.0);
INSERT INTO roofline VALUES(7,'sram',30919680000000.0,989429760000000.0);
INSERT INTO roofline VALUES(8,'l2',9369600000000.0,989429760000000.0);
INSERT INTO roofline VALUES(8,'memory',3352320000000.0,989429760000000.0);
INSERT INTO roofline VALUES(8,'sram',30919680000000.0,989429760000000.0);
CREATE TABLE energy (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  consumer TEXT NOT NULL,
  joules REAL NOT NULL,
  PRIMARY KEY (run, consumer)
) WITHOUT ROWID;
INSERT INTO energy VALUES(1,'cache',62.308426765272834301);
INSERT INTO energy VALUES(1,'dram',73.355465838732939686);
INSERT INTO energy VALUES(1,'facility',118.61420011190755019);
INSERT INTO energy VALUES(1,'host',377.62141231784642058);
INSERT INTO energy VALUES(1,'idle_reserve',141.20738108560411205);
INSERT INTO energy VALUES(1,'network',83.230841898627389244);
INSERT INTO energy VALUES(1,'sram',5.6180569207396038322);
INSERT INTO energy VALUES(1,'static',189.27309972502672507);
INSERT INTO energy VALUES(1,'tensor',376.5978921228593208);
INSERT INTO energy VALUES(1,'vector',8.7229801242624009915);
INSERT INTO energy VALUES(2,'cache',23.704959422711439742);
INSERT INTO energy VALUES(2,'dram',73.70861608139095722);
INSERT INTO energy VALUES(2,'facility',93.589937235828813298);
INSERT INTO energy VALUES(2,'host',473.14688580338582824);
INSERT INTO energy VALUES(2,'idle_reserve',111.41659194741514226);
INSERT INTO energy VALUES(2,'network',104.2854360546238297);
INSERT INTO energy VALUES(2,'sram',2.2988438568278133367);
INSERT INTO energy VALUES(2,'static',237.15280643532975091);
INSERT INTO energy VALUES(2,'tensor',13.977387952886578759);
INSERT INTO energy VALUES(2,'vector',0.19666395463680000355);
INSERT INTO energy VALUES(3,'cache',6.7240493378818584346);
INSERT INTO energy VALUES(3,'dram',18.887619008733853576);
INSERT INTO energy VALUES(3,'facility',121.28619622554334966);
INSERT INTO energy VALUES(3,'host',680.60290743763243882);
INSERT INTO energy VALUES(3,'idle_reserve',144.38832883993242717);
INSERT INTO energy VALUES(3,'network',150.01043674135573269);
INSERT INTO energy VALUES(3,'sram',0.61636287978046977453);
INSERT INTO energy VALUES(3,'static',341.13484503404606583);
INSERT INTO energy VALUES(3,'tensor',5.1315109255914919117);
INSERT INTO energy VALUES(3,'vector',0.12834230108160002425);
INSERT INTO energy VALUES(4,'cache',50.483268602096991626);
INSERT INTO energy VALUES(4,'dram',39.412668811696974558);
INSERT INTO energy VALUES(4,'facility',83.203317209480331939);
INSERT INTO energy VALUES(4,'host',233.10216535266945925);
INSERT INTO energy VALUES(4,'idle_reserve',99.051568106524115362);
INSERT INTO energy VALUES(4,'network',51.377620118547561388);
INSERT INTO energy VALUES(4,'sram',4.7755959611449343427);
INSERT INTO energy VALUES(4,'static',116.83651389921557494);
INSERT INTO energy VALUES(4,'tensor',326.9044062470699714);
INSERT INTO energy VALUES(4,'vector',2.5374952285928809025);
INSERT INTO energy VALUES(7,'cache',62.308426765272834301);
INSERT INTO energy VALUES(7,'dram',73.355465838732939686);
INSERT INTO energy VALUES(7,'facility',118.61420011190755019);
INSERT INTO energy VALUES(7,'host',377.62141231784642058);
INSERT INTO energy VALUES(7,'idle_reserve',141.20738108560411205);
INSERT INTO energy VALUES(7,'network',83.230841898627389244);
INSERT INTO energy VALUES(7,'sram',5.6180569207396038322);
INSERT INTO energy VALUES(7,'static',189.27309972502672507);
INSERT INTO energy VALUES(7,'tensor',376.5978921228593208);
INSERT INTO energy VALUES(7,'vector',8.7229801242624009915);
INSERT INTO energy VALUES(8,'cache',62.308426765272834301);
INSERT INTO energy VALUES(8,'dram',73.355465838732939686);
INSERT INTO energy VALUES(8,'facility',118.61420011190755019);
INSERT INTO energy VALUES(8,'host',377.62141231784642058);
INSERT INTO energy VALUES(8,'idle_reserve',141.20738108560411205);
INSERT INTO energy VALUES(8,'network',83.230841898627389244);
INSERT INTO energy VALUES(8,'sram',5.6180569207396038322);
INSERT INTO energy VALUES(8,'static',189.27309972502672507);
INSERT INTO energy VALUES(8,'tensor',376.5978921228593208);
INSERT INTO energy VALUES(8,'vector',8.7229801242624009915);
CREATE TABLE sensitivity (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  resource TEXT NOT NULL,
  key TEXT NOT NULL,
  gain REAL NOT NULL,
  UNIQUE (run, key)
);
INSERT INTO sensitivity VALUES(1,'clock','chip.clock',0.017537022095563958856);
INSERT INTO sensitivity VALUES(1,'cores','chip.cores.count',0.0171006064576377792);
INSERT INTO sensitivity VALUES(1,'power','chip.power.limit',0.015852600074619749292);
INSERT INTO sensitivity VALUES(1,'memory bandwidth','chip.memory.stack.pin_rate',0.01491203648365102552);
INSERT INTO sensitivity VALUES(1,'nvlink links','network.nvlink.link.bandwidth',0.0038926588326444466758);
INSERT INTO sensitivity VALUES(1,'l2 cache','chip.caches.l2.capacity',0.00022303206933482755403);
INSERT INTO sensitivity VALUES(1,'SRAM','chip.cores.sram.capacity',0.0);
INSERT INTO sensitivity VALUES(1,'memory capacity','chip.memory.stack.capacity',0.0);
INSERT INTO sensitivity VALUES(3,'clock','chip.clock',0.0091788746881116267672);
INSERT INTO sensitivity VALUES(3,'memory bandwidth','chip.memory.stack.pin_rate',0.004988066243643451969);
INSERT INTO sensitivity VALUES(3,'nvlink links','network.nvlink.link.bandwidth',0.00093879384676531785203);
INSERT INTO sensitivity VALUES(3,'cores','chip.cores.count',0.00024169193738221572687);
INSERT INTO sensitivity VALUES(3,'power','chip.power.limit',9.9275575866197840468e-05);
INSERT INTO sensitivity VALUES(3,'l2 cache','chip.caches.l2.capacity',7.0043785071582931323e-05);
INSERT INTO sensitivity VALUES(3,'SRAM','chip.cores.sram.capacity',0.0);
INSERT INTO sensitivity VALUES(3,'memory capacity','chip.memory.stack.capacity',0.0);
CREATE TABLE serving_curve (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  clients INTEGER NOT NULL,
  tokens_per_s REAL NOT NULL,
  ttft_s REAL NOT NULL,
  tpot_s REAL NOT NULL,
  PRIMARY KEY (run, clients)
) WITHOUT ROWID;
INSERT INTO serving_curve VALUES(3,1,631.87259635764291944,0.0044239065255002648496,0.0014896607766755622613);
INSERT INTO serving_curve VALUES(3,2,1130.4526331553934141,0.0064046950007787505076,0.001558992781106966147);
INSERT INTO serving_curve VALUES(3,4,2004.072263627305574,0.0065740681527470673506,0.0017271143215306736934);
INSERT INTO serving_curve VALUES(3,8,3174.8720007853821697,0.0070505189291174613294,0.0022048247626870426212);
INSERT INTO serving_curve VALUES(3,16,4857.6242820726029092,0.0086787244379420164924,0.0029636698777284584301);
INSERT INTO serving_curve VALUES(3,32,6897.8229387940400555,0.011726916081394797575,0.0039477415189017256783);
INSERT INTO serving_curve VALUES(3,64,8972.5206523815286344,0.014904166352614539939,0.0060603861436687792019);
INSERT INTO serving_curve VALUES(3,128,11310.183234240832461,0.022662532804008653913,0.0096623345456366745848);
INSERT INTO serving_curve VALUES(3,256,13270.559739769118096,0.049451663152704009029,0.0165433226194445053);
INSERT INTO serving_curve VALUES(3,512,13969.213286498248635,0.44723592657297567276,0.021252119862626706048);
INSERT INTO serving_curve VALUES(3,1024,14094.773360644707281,1.5163575826343720365,0.021923512761443691987);
CREATE VIEW results AS
  SELECT id, study, machine, workload, kind, chips, settings, plan, fits, reason, time_s,
         tokens_per_s, flops_per_chip, flops_per_chip_palm, mfu, mfu_palm, memory_total_bytes,
         memory_capacity_bytes, ttft_s, tpot_s, goodput, run_time_s, chip_hours, fidelity,
         version, created, point, label, bound, pareto, useful_tokens_per_s,
         tokens_per_s_per_chip, tokens_per_s_per_user, ttft_p50_s, ttft_p90_s, ttft_p99_s,
         tpot_p50_s, tpot_p90_s, tpot_p99_s, requests_per_s, max_requests_per_s, cache_occupancy,
         cache_tokens, memory_weights_bytes, memory_state_bytes, model_flops, marketed_chip_hours,
         decode_mfu, compute_bound_share, memory_bound_share, product_flop_share,
         product_time_share, peak_flops, marketed_flops, memory_bandwidth, operand_reuse,
         energy_j, joules_per_token, power_w, chip_power_w, power_limit_w, rack_power_w,
         chip_energy_share, host_energy_share, area_mm2, chip_cost_usd, chip_price_usd,
         rent_usd_per_hour, own_usd_per_hour, break_even_use, cost_usd, usd_per_million_tokens,
         run_cost_usd, tpp, performance_density, io_bandwidth
  FROM runs;
COMMIT;
