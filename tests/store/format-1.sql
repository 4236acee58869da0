-- A database that release 0.1.0 wrote: two runs and a scaling study. Every later release must open it.
PRAGMA application_id = 1380206419;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE studies (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  signature TEXT UNIQUE,
  created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);
INSERT INTO studies VALUES(1,'scale','llama-3.1-8b on dgx-h100',NULL,'2026-12-25T08:38:32Z');
CREATE TABLE descriptions (
  id INTEGER PRIMARY KEY,
  yaml TEXT NOT NULL UNIQUE
);
INSERT INTO descriptions VALUES(1,replace('name: "dgx-h100"\ndescription: "Eight H100s on NVSwitch, with an InfiniBand port each"\nchip:\n  name: "h100-sxm"\n  evidence: "measured: the family''s constants are fitted to products, attention, experts and vector operators on this chip"\n  clock: 1830 MHz\n  cores:\n    count: 132\n    tensor_units:\n      count: 4\n      kind: mma\n      tile:\n        m: 16\n        n: 8\n        k: 16\n      group: 4\n      macs_per_cycle:\n        fp32: 0\n        tf32: 256\n        bf16: 512\n        fp16: 512\n        fp8: 1024\n        int8: 1024\n        fp4: 0\n        int4: 0\n      rows: 128\n      cols: 128\n      dataflow: ws\n      double_buffered: true\n      macs_per_cell:\n        fp32: 0\n        tf32: 0\n        bf16: 0\n        fp16: 0\n        fp8: 0\n        int8: 0\n        fp4: 0\n        int4: 0\n      sparsity: 2\n      asynchronous: true\n      duty: 0.991\n      narrow_duty: 0.983\n      latency: 28.3 cycles\n    vector_units:\n      lanes: 128\n      special_lanes: 16\n      clock_ratio: 1.082\n      threads: 2048\n      duty: 0.85\n    sram:\n      capacity: 228 KiB\n      bandwidth: 128 B/cycle\n    accumulators: 160 KiB\n    port: 64 B/cycle\n    bytes_in_flight: 33.4 KiB\n    cluster: 2\n    tile_overhead: 1450 cycles\n    row_sync: 2780 cycles\n    attention:\n      ops_per_score: 11.3\n      overlap_loss: 0.708\n      tile_overhead: 7580 cycles\n      setup: 6.11 us\n      decode_overhead: 7800 cycles\n      decode_setup: 4.19 us\n      latent_stream_duty: 1\n      balanced: true\n  caches:\n    - name: "l2"\n      capacity: 50 MiB\n      bandwidth: 5120 B/cycle\n      latency: 150 ns\n      slices: 2\n      retention: 0.206\n      energy: 2 pJ/bit\n  memory:\n    kind: "hbm3"\n    stacks: 5\n    stack:\n      capacity: 16 GiB\n      width: 1024 bit\n      pin_rate: 5.238 Gb/s\n      channels: 16\n    latency: 658 ns\n    refresh:\n      interval: 3900 ns\n      stall: 100 ns\n    efficiency: 0.998\n    panel_efficiency: 0.926\n    turnaround: 0.047\n    energy: 6.8 pJ/bit\n  power:\n    limit: 700 W\n    static:\n      base: 50 W\n      core: 0.4 W\n      stack: 4 W\n    reference_clock: 1830 MHz\n    voltage_floor: 0.65\n    window: 1.47 ms\n    tensor_energy: 0.889 pJ/FLOP\n    narrowing: 0.606\n    vector_energy: 3 pJ/FLOP\n    sram_energy: 0.2 pJ/bit\n  kernel_latency: 1.27 us\n  merge_latency: 2 us\n  overlap_loss: 0.268\n  driver_factor: 1\n  software:\n    train: "megatron"\n    infer: "vllm"\n  datasheet:\n    fp32: 67 TFLOP/s\n    tf32: 494.5 TFLOP/s\n    bf16: 989.4 TFLOP/s\n    fp16: 989.4 TFLOP/s\n    fp8: 1979 TFLOP/s\n    int8: 1979 TFLOP/s\n    fp4: 0 TFLOP/s\n    int4: 0 TFLOP/s\n    bandwidth: 3350 GB/s\n    deviation: ""\n    source: "stas00/ml-engineering; openxla/xla"\nchips: 8\nnetwork:\n  - name: "nvlink"\n    topology: switch\n    size: 8\n    link:\n      kind: "nvlink4"\n      count: 18\n      bandwidth: 25 GB/s\n      latency: 0.803 us\n      setup: 3.26 us\n      chunk_overhead: 1.14 us\n      efficiency: 0.863\n      pair_loss: 0.118\n      reduction_efficiency: 0.669\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\n  - name: "infiniband"\n    topology: fat-tree\n    size: 0\n    link:\n      kind: "infiniband-ndr"\n      count: 1\n      bandwidth: 50 GB/s\n      latency: 6.74 us\n      setup: 8 us\n      chunk_overhead: 1.9 us\n      efficiency: 0.94\n      pair_loss: 0\n      reduction_efficiency: 0\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\nreliability:\n  chip_mtbf: 50700 h\n  restart: 10 min\n  chip_storage_bandwidth: 1 GB/s\n  storage_bandwidth: 2000 GB/s\n  slow_chip: 1\nsoftware:\n  name: "vllm"\n  launch:\n    graph_gap: 0.392 us\n    stream_gap: 1.5 us\n    dispatch: 15 us\n    extra_dispatch:\n      gelu: 0 us\n      layernorm: 0 us\n      softmax: 0 us\n    expert_dispatch: 0 us\n    capture: decode\n  host:\n    step: 1 ms\n    sequence: 10 us\n    overlapped: false\n  kernels:\n    product_duty: 1\n    grouped_duty: 1\n    grouped_setup: 0 us\n    attention_duty: 1\n    legacy_attention_duty: 1\n    stream_duty: 1\n    dequantise_ops: 2.76\n    extra_weight_bits: 0 bit\n    access:\n      add: 0 B\n      gelu: 0 B\n      swiglu: 0 B\n      rope: 0 B\n      rmsnorm: 0 B\n      add_rmsnorm: 0 B\n      layernorm: 0 B\n      softmax: 0 B\n      dropout: 0 B\n      copy: 2.55 B\n      cast: 0 B\n      reduce: 0 B\n      cross_entropy: 0 B\n      scan: 0 B\n      adam: 0 B\n  fusion:\n    attention: true\n    residual: true\n    activation: true\n    rope: true\n    loss: true\n    cast: false\n    accumulation: true\n    glue: 0\n    routing: false\n  overlap:\n    tensor: true\n    context: true\n    expert: false\n    pipeline: true\n    data: true\n    chunks: 8\n    core_share: 0.12\n  collectives:\n    ll:\n      payload: 0.508\n      hop_factor: 1\n      start: 0 us\n    ll128:\n      payload: 0.92\n      hop_factor: 2.79\n      start: 2.61 us\n    simple:\n      payload: 1\n      hop_factor: 8.57\n      start: 7.53 us\n    tree: true\n    in_switch: true\n    hierarchical: false\n    deduplicate: false\n    tree_efficiency: 0.679\n    exchange_efficiency: 0.799\n    in_switch_start: 40.8 us\n    exchange_start: 4.81 us\n    one_shot:\n      limit: 8 MiB\n      start: 3.73 us\n      efficiency: 0.47\n  order: "tp-cp-dp-pp"\n  gradient_dtype: fp32\n  reduction_dtype: bf16\n  reserved: 1.5 GiB\n  offload: 0 GiB\n  dropout: false\n  zero_bubble: false\n  fail_slow:\n    rate: 0.0002\n    loss: 0.165\n  jitter: 0\n','\n',char(10)));
INSERT INTO descriptions VALUES(2,replace('name: "llama-3.1-8b"\ndescription: "Llama 3.1 8B"\nmodel:\n  name: "llama-3.1-8b"\n  source: "Meta''s config.json"\n  note: ""\n  architecture: decoder\n  layers: 32\n  encoder_layers: 0\n  hidden: 4096\n  heads: 32\n  kv_heads: 8\n  head_dim: 0\n  ffn: 14336\n  vocab: 128256\n  embedding_width: 0\n  mlp: swiglu\n  norm: rmsnorm\n  tied_embeddings: false\n  rope: true\n  positions: 0\n  context: 131072\n  patch_features: 0\n  head_transform: false\n  bias: false\n  qk_norm: false\n  post_norms: false\n  parallel_block: false\n  attention_gate: false\n  window: 0\n  chunked_window: false\n  mixers: ""\n  feed_forwards: ""\n  experts: 0\n  top_k: 0\n  expert_ffn: 0\n  shared_experts: 0\n  shared_ffn: 0\n  dense_layers: 0\n  latent:\n    q_rank: 0\n    kv_rank: 0\n    nope_dim: 128\n    rope_dim: 64\n    v_dim: 128\n  recurrent:\n    heads: 0\n    head_dim: 64\n    state: 128\n    groups: 1\n    conv: 4\n    gates: 1\n  weight_dtype: auto\n  only_experts_quantised: false\njob:\n  kind: infer\n  batch: 4\n  dtype: auto\n  weight_dtype: auto\n  kv_dtype: auto\n  head_dtype: auto\n  sparse: false\n  routing: uniform\n  expert_imbalance: 1\n  seq_len: 4096\n  tokens: 0\n  dropout: auto\n  lora_rank: 0\n  frozen_layers: 0\n  checkpoint_interval: 0 min\n  input_len: 1024\n  output_len: 128\n  max_batch_tokens: 8192\nplan:\n  tp: auto\n  cp: auto\n  pp: auto\n  vpp: auto\n  dp: auto\n  ep: auto\n  expert_tp: auto\n  micro_batch: auto\n  zero: auto\n  fsdp_shard: auto\n  sequence_parallel: auto\n  recompute: auto\n  schedule: auto\n  order: ""\n  layers: ""\npublished:\n  flops_per_chip: 0 TFLOP/s\n  convention: palm\n  machine: ""\n  source: ""\n','\n',char(10)));
INSERT INTO descriptions VALUES(3,replace('name: "h100-sxm"\ndescription: "NVIDIA H100 SXM, 80 GB"\nchip:\n  name: "h100-sxm"\n  evidence: "measured: the family''s constants are fitted to products, attention, experts and vector operators on this chip"\n  clock: 1830 MHz\n  cores:\n    count: 132\n    tensor_units:\n      count: 4\n      kind: mma\n      tile:\n        m: 16\n        n: 8\n        k: 16\n      group: 4\n      macs_per_cycle:\n        fp32: 0\n        tf32: 256\n        bf16: 512\n        fp16: 512\n        fp8: 1024\n        int8: 1024\n        fp4: 0\n        int4: 0\n      rows: 128\n      cols: 128\n      dataflow: ws\n      double_buffered: true\n      macs_per_cell:\n        fp32: 0\n        tf32: 0\n        bf16: 0\n        fp16: 0\n        fp8: 0\n        int8: 0\n        fp4: 0\n        int4: 0\n      sparsity: 2\n      asynchronous: true\n      duty: 0.991\n      narrow_duty: 0.983\n      latency: 28.3 cycles\n    vector_units:\n      lanes: 128\n      special_lanes: 16\n      clock_ratio: 1.082\n      threads: 2048\n      duty: 0.85\n    sram:\n      capacity: 228 KiB\n      bandwidth: 128 B/cycle\n    accumulators: 160 KiB\n    port: 64 B/cycle\n    bytes_in_flight: 33.4 KiB\n    cluster: 2\n    tile_overhead: 1450 cycles\n    row_sync: 2780 cycles\n    attention:\n      ops_per_score: 11.3\n      overlap_loss: 0.708\n      tile_overhead: 7580 cycles\n      setup: 6.11 us\n      decode_overhead: 7800 cycles\n      decode_setup: 4.19 us\n      latent_stream_duty: 1\n      balanced: true\n  caches:\n    - name: "l2"\n      capacity: 50 MiB\n      bandwidth: 5120 B/cycle\n      latency: 150 ns\n      slices: 2\n      retention: 0.206\n      energy: 2 pJ/bit\n  memory:\n    kind: "hbm3"\n    stacks: 5\n    stack:\n      capacity: 16 GiB\n      width: 1024 bit\n      pin_rate: 5.238 Gb/s\n      channels: 16\n    latency: 658 ns\n    refresh:\n      interval: 3900 ns\n      stall: 100 ns\n    efficiency: 0.998\n    panel_efficiency: 0.926\n    turnaround: 0.047\n    energy: 6.8 pJ/bit\n  power:\n    limit: 700 W\n    static:\n      base: 50 W\n      core: 0.4 W\n      stack: 4 W\n    reference_clock: 1830 MHz\n    voltage_floor: 0.65\n    window: 1.47 ms\n    tensor_energy: 0.889 pJ/FLOP\n    narrowing: 0.606\n    vector_energy: 3 pJ/FLOP\n    sram_energy: 0.2 pJ/bit\n  kernel_latency: 1.27 us\n  merge_latency: 2 us\n  overlap_loss: 0.268\n  driver_factor: 1\n  software:\n    train: "megatron"\n    infer: "vllm"\n  datasheet:\n    fp32: 67 TFLOP/s\n    tf32: 494.5 TFLOP/s\n    bf16: 989.4 TFLOP/s\n    fp16: 989.4 TFLOP/s\n    fp8: 1979 TFLOP/s\n    int8: 1979 TFLOP/s\n    fp4: 0 TFLOP/s\n    int4: 0 TFLOP/s\n    bandwidth: 3350 GB/s\n    deviation: ""\n    source: "stas00/ml-engineering; openxla/xla"\nchips: 1\nnetwork:\n  - name: "nvlink"\n    topology: switch\n    size: 8\n    link:\n      kind: "nvlink4"\n      count: 18\n      bandwidth: 25 GB/s\n      latency: 0.803 us\n      setup: 3.26 us\n      chunk_overhead: 1.14 us\n      efficiency: 0.863\n      pair_loss: 0.118\n      reduction_efficiency: 0.669\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\n  - name: "infiniband"\n    topology: fat-tree\n    size: 0\n    link:\n      kind: "infiniband-ndr"\n      count: 1\n      bandwidth: 50 GB/s\n      latency: 6.74 us\n      setup: 8 us\n      chunk_overhead: 1.9 us\n      efficiency: 0.94\n      pair_loss: 0\n      reduction_efficiency: 0\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\nreliability:\n  chip_mtbf: 50700 h\n  restart: 10 min\n  chip_storage_bandwidth: 1 GB/s\n  storage_bandwidth: 2000 GB/s\n  slow_chip: 1\nsoftware:\n  name: "vllm"\n  launch:\n    graph_gap: 0.392 us\n    stream_gap: 1.5 us\n    dispatch: 15 us\n    extra_dispatch:\n      gelu: 0 us\n      layernorm: 0 us\n      softmax: 0 us\n    expert_dispatch: 0 us\n    capture: decode\n  host:\n    step: 1 ms\n    sequence: 10 us\n    overlapped: false\n  kernels:\n    product_duty: 1\n    grouped_duty: 1\n    grouped_setup: 0 us\n    attention_duty: 1\n    legacy_attention_duty: 1\n    stream_duty: 1\n    dequantise_ops: 2.76\n    extra_weight_bits: 0 bit\n    access:\n      add: 0 B\n      gelu: 0 B\n      swiglu: 0 B\n      rope: 0 B\n      rmsnorm: 0 B\n      add_rmsnorm: 0 B\n      layernorm: 0 B\n      softmax: 0 B\n      dropout: 0 B\n      copy: 2.55 B\n      cast: 0 B\n      reduce: 0 B\n      cross_entropy: 0 B\n      scan: 0 B\n      adam: 0 B\n  fusion:\n    attention: true\n    residual: true\n    activation: true\n    rope: true\n    loss: true\n    cast: false\n    accumulation: true\n    glue: 0\n    routing: false\n  overlap:\n    tensor: true\n    context: true\n    expert: false\n    pipeline: true\n    data: true\n    chunks: 8\n    core_share: 0.12\n  collectives:\n    ll:\n      payload: 0.508\n      hop_factor: 1\n      start: 0 us\n    ll128:\n      payload: 0.92\n      hop_factor: 2.79\n      start: 2.61 us\n    simple:\n      payload: 1\n      hop_factor: 8.57\n      start: 7.53 us\n    tree: true\n    in_switch: true\n    hierarchical: false\n    deduplicate: false\n    tree_efficiency: 0.679\n    exchange_efficiency: 0.799\n    in_switch_start: 40.8 us\n    exchange_start: 4.81 us\n    one_shot:\n      limit: 8 MiB\n      start: 3.73 us\n      efficiency: 0.47\n  order: "tp-cp-dp-pp"\n  gradient_dtype: fp32\n  reduction_dtype: bf16\n  reserved: 1.5 GiB\n  offload: 0 GiB\n  dropout: false\n  zero_bubble: false\n  fail_slow:\n    rate: 0.0002\n    loss: 0.165\n  jitter: 0\n','\n',char(10)));
INSERT INTO descriptions VALUES(4,replace('name: "llama-3.1-70b"\ndescription: "Llama 3.1 70B"\nmodel:\n  name: "llama-3.1-70b"\n  source: "Meta''s config.json"\n  note: ""\n  architecture: decoder\n  layers: 80\n  encoder_layers: 0\n  hidden: 8192\n  heads: 64\n  kv_heads: 8\n  head_dim: 0\n  ffn: 28672\n  vocab: 128256\n  embedding_width: 0\n  mlp: swiglu\n  norm: rmsnorm\n  tied_embeddings: false\n  rope: true\n  positions: 0\n  context: 131072\n  patch_features: 0\n  head_transform: false\n  bias: false\n  qk_norm: false\n  post_norms: false\n  parallel_block: false\n  attention_gate: false\n  window: 0\n  chunked_window: false\n  mixers: ""\n  feed_forwards: ""\n  experts: 0\n  top_k: 0\n  expert_ffn: 0\n  shared_experts: 0\n  shared_ffn: 0\n  dense_layers: 0\n  latent:\n    q_rank: 0\n    kv_rank: 0\n    nope_dim: 128\n    rope_dim: 64\n    v_dim: 128\n  recurrent:\n    heads: 0\n    head_dim: 64\n    state: 128\n    groups: 1\n    conv: 4\n    gates: 1\n  weight_dtype: auto\n  only_experts_quantised: false\njob:\n  kind: infer\n  batch: auto\n  dtype: auto\n  weight_dtype: auto\n  kv_dtype: auto\n  head_dtype: auto\n  sparse: false\n  routing: uniform\n  expert_imbalance: 1\n  seq_len: 4096\n  tokens: 0\n  dropout: auto\n  lora_rank: 0\n  frozen_layers: 0\n  checkpoint_interval: 0 min\n  input_len: 1024\n  output_len: 128\n  max_batch_tokens: 8192\nplan:\n  tp: auto\n  cp: auto\n  pp: auto\n  vpp: auto\n  dp: auto\n  ep: auto\n  expert_tp: auto\n  micro_batch: auto\n  zero: auto\n  fsdp_shard: auto\n  sequence_parallel: auto\n  recompute: auto\n  schedule: auto\n  order: ""\n  layers: ""\npublished:\n  flops_per_chip: 0 TFLOP/s\n  convention: palm\n  machine: ""\n  source: ""\n','\n',char(10)));
INSERT INTO descriptions VALUES(5,replace('name: "dgx-h100"\ndescription: "Eight H100s on NVSwitch, with an InfiniBand port each"\nchip:\n  name: "h100-sxm"\n  evidence: "measured: the family''s constants are fitted to products, attention, experts and vector operators on this chip"\n  clock: 1830 MHz\n  cores:\n    count: 132\n    tensor_units:\n      count: 4\n      kind: mma\n      tile:\n        m: 16\n        n: 8\n        k: 16\n      group: 4\n      macs_per_cycle:\n        fp32: 0\n        tf32: 256\n        bf16: 512\n        fp16: 512\n        fp8: 1024\n        int8: 1024\n        fp4: 0\n        int4: 0\n      rows: 128\n      cols: 128\n      dataflow: ws\n      double_buffered: true\n      macs_per_cell:\n        fp32: 0\n        tf32: 0\n        bf16: 0\n        fp16: 0\n        fp8: 0\n        int8: 0\n        fp4: 0\n        int4: 0\n      sparsity: 2\n      asynchronous: true\n      duty: 0.991\n      narrow_duty: 0.983\n      latency: 28.3 cycles\n    vector_units:\n      lanes: 128\n      special_lanes: 16\n      clock_ratio: 1.082\n      threads: 2048\n      duty: 0.85\n    sram:\n      capacity: 228 KiB\n      bandwidth: 128 B/cycle\n    accumulators: 160 KiB\n    port: 64 B/cycle\n    bytes_in_flight: 33.4 KiB\n    cluster: 2\n    tile_overhead: 1450 cycles\n    row_sync: 2780 cycles\n    attention:\n      ops_per_score: 11.3\n      overlap_loss: 0.708\n      tile_overhead: 7580 cycles\n      setup: 6.11 us\n      decode_overhead: 7800 cycles\n      decode_setup: 4.19 us\n      latent_stream_duty: 1\n      balanced: true\n  caches:\n    - name: "l2"\n      capacity: 50 MiB\n      bandwidth: 5120 B/cycle\n      latency: 150 ns\n      slices: 2\n      retention: 0.206\n      energy: 2 pJ/bit\n  memory:\n    kind: "hbm3"\n    stacks: 5\n    stack:\n      capacity: 16 GiB\n      width: 1024 bit\n      pin_rate: 5.238 Gb/s\n      channels: 16\n    latency: 658 ns\n    refresh:\n      interval: 3900 ns\n      stall: 100 ns\n    efficiency: 0.998\n    panel_efficiency: 0.926\n    turnaround: 0.047\n    energy: 6.8 pJ/bit\n  power:\n    limit: 700 W\n    static:\n      base: 50 W\n      core: 0.4 W\n      stack: 4 W\n    reference_clock: 1830 MHz\n    voltage_floor: 0.65\n    window: 1.47 ms\n    tensor_energy: 0.889 pJ/FLOP\n    narrowing: 0.606\n    vector_energy: 3 pJ/FLOP\n    sram_energy: 0.2 pJ/bit\n  kernel_latency: 1.27 us\n  merge_latency: 2 us\n  overlap_loss: 0.268\n  driver_factor: 1\n  software:\n    train: "megatron"\n    infer: "vllm"\n  datasheet:\n    fp32: 67 TFLOP/s\n    tf32: 494.5 TFLOP/s\n    bf16: 989.4 TFLOP/s\n    fp16: 989.4 TFLOP/s\n    fp8: 1979 TFLOP/s\n    int8: 1979 TFLOP/s\n    fp4: 0 TFLOP/s\n    int4: 0 TFLOP/s\n    bandwidth: 3350 GB/s\n    deviation: ""\n    source: "stas00/ml-engineering; openxla/xla"\nchips: 2\nnetwork:\n  - name: "nvlink"\n    topology: switch\n    size: 8\n    link:\n      kind: "nvlink4"\n      count: 18\n      bandwidth: 25 GB/s\n      latency: 0.803 us\n      setup: 3.26 us\n      chunk_overhead: 1.14 us\n      efficiency: 0.863\n      pair_loss: 0.118\n      reduction_efficiency: 0.669\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\n  - name: "infiniband"\n    topology: fat-tree\n    size: 0\n    link:\n      kind: "infiniband-ndr"\n      count: 1\n      bandwidth: 50 GB/s\n      latency: 6.74 us\n      setup: 8 us\n      chunk_overhead: 1.9 us\n      efficiency: 0.94\n      pair_loss: 0\n      reduction_efficiency: 0\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\nreliability:\n  chip_mtbf: 50700 h\n  restart: 10 min\n  chip_storage_bandwidth: 1 GB/s\n  storage_bandwidth: 2000 GB/s\n  slow_chip: 1\nsoftware:\n  name: "vllm"\n  launch:\n    graph_gap: 0.392 us\n    stream_gap: 1.5 us\n    dispatch: 15 us\n    extra_dispatch:\n      gelu: 0 us\n      layernorm: 0 us\n      softmax: 0 us\n    expert_dispatch: 0 us\n    capture: decode\n  host:\n    step: 1 ms\n    sequence: 10 us\n    overlapped: false\n  kernels:\n    product_duty: 1\n    grouped_duty: 1\n    grouped_setup: 0 us\n    attention_duty: 1\n    legacy_attention_duty: 1\n    stream_duty: 1\n    dequantise_ops: 2.76\n    extra_weight_bits: 0 bit\n    access:\n      add: 0 B\n      gelu: 0 B\n      swiglu: 0 B\n      rope: 0 B\n      rmsnorm: 0 B\n      add_rmsnorm: 0 B\n      layernorm: 0 B\n      softmax: 0 B\n      dropout: 0 B\n      copy: 2.55 B\n      cast: 0 B\n      reduce: 0 B\n      cross_entropy: 0 B\n      scan: 0 B\n      adam: 0 B\n  fusion:\n    attention: true\n    residual: true\n    activation: true\n    rope: true\n    loss: true\n    cast: false\n    accumulation: true\n    glue: 0\n    routing: false\n  overlap:\n    tensor: true\n    context: true\n    expert: false\n    pipeline: true\n    data: true\n    chunks: 8\n    core_share: 0.12\n  collectives:\n    ll:\n      payload: 0.508\n      hop_factor: 1\n      start: 0 us\n    ll128:\n      payload: 0.92\n      hop_factor: 2.79\n      start: 2.61 us\n    simple:\n      payload: 1\n      hop_factor: 8.57\n      start: 7.53 us\n    tree: true\n    in_switch: true\n    hierarchical: false\n    deduplicate: false\n    tree_efficiency: 0.679\n    exchange_efficiency: 0.799\n    in_switch_start: 40.8 us\n    exchange_start: 4.81 us\n    one_shot:\n      limit: 8 MiB\n      start: 3.73 us\n      efficiency: 0.47\n  order: "tp-cp-dp-pp"\n  gradient_dtype: fp32\n  reduction_dtype: bf16\n  reserved: 1.5 GiB\n  offload: 0 GiB\n  dropout: false\n  zero_bubble: false\n  fail_slow:\n    rate: 0.0002\n    loss: 0.165\n  jitter: 0\n','\n',char(10)));
INSERT INTO descriptions VALUES(6,replace('name: "dgx-h100"\ndescription: "Eight H100s on NVSwitch, with an InfiniBand port each"\nchip:\n  name: "h100-sxm"\n  evidence: "measured: the family''s constants are fitted to products, attention, experts and vector operators on this chip"\n  clock: 1830 MHz\n  cores:\n    count: 132\n    tensor_units:\n      count: 4\n      kind: mma\n      tile:\n        m: 16\n        n: 8\n        k: 16\n      group: 4\n      macs_per_cycle:\n        fp32: 0\n        tf32: 256\n        bf16: 512\n        fp16: 512\n        fp8: 1024\n        int8: 1024\n        fp4: 0\n        int4: 0\n      rows: 128\n      cols: 128\n      dataflow: ws\n      double_buffered: true\n      macs_per_cell:\n        fp32: 0\n        tf32: 0\n        bf16: 0\n        fp16: 0\n        fp8: 0\n        int8: 0\n        fp4: 0\n        int4: 0\n      sparsity: 2\n      asynchronous: true\n      duty: 0.991\n      narrow_duty: 0.983\n      latency: 28.3 cycles\n    vector_units:\n      lanes: 128\n      special_lanes: 16\n      clock_ratio: 1.082\n      threads: 2048\n      duty: 0.85\n    sram:\n      capacity: 228 KiB\n      bandwidth: 128 B/cycle\n    accumulators: 160 KiB\n    port: 64 B/cycle\n    bytes_in_flight: 33.4 KiB\n    cluster: 2\n    tile_overhead: 1450 cycles\n    row_sync: 2780 cycles\n    attention:\n      ops_per_score: 11.3\n      overlap_loss: 0.708\n      tile_overhead: 7580 cycles\n      setup: 6.11 us\n      decode_overhead: 7800 cycles\n      decode_setup: 4.19 us\n      latent_stream_duty: 1\n      balanced: true\n  caches:\n    - name: "l2"\n      capacity: 50 MiB\n      bandwidth: 5120 B/cycle\n      latency: 150 ns\n      slices: 2\n      retention: 0.206\n      energy: 2 pJ/bit\n  memory:\n    kind: "hbm3"\n    stacks: 5\n    stack:\n      capacity: 16 GiB\n      width: 1024 bit\n      pin_rate: 5.238 Gb/s\n      channels: 16\n    latency: 658 ns\n    refresh:\n      interval: 3900 ns\n      stall: 100 ns\n    efficiency: 0.998\n    panel_efficiency: 0.926\n    turnaround: 0.047\n    energy: 6.8 pJ/bit\n  power:\n    limit: 700 W\n    static:\n      base: 50 W\n      core: 0.4 W\n      stack: 4 W\n    reference_clock: 1830 MHz\n    voltage_floor: 0.65\n    window: 1.47 ms\n    tensor_energy: 0.889 pJ/FLOP\n    narrowing: 0.606\n    vector_energy: 3 pJ/FLOP\n    sram_energy: 0.2 pJ/bit\n  kernel_latency: 1.27 us\n  merge_latency: 2 us\n  overlap_loss: 0.268\n  driver_factor: 1\n  software:\n    train: "megatron"\n    infer: "vllm"\n  datasheet:\n    fp32: 67 TFLOP/s\n    tf32: 494.5 TFLOP/s\n    bf16: 989.4 TFLOP/s\n    fp16: 989.4 TFLOP/s\n    fp8: 1979 TFLOP/s\n    int8: 1979 TFLOP/s\n    fp4: 0 TFLOP/s\n    int4: 0 TFLOP/s\n    bandwidth: 3350 GB/s\n    deviation: ""\n    source: "stas00/ml-engineering; openxla/xla"\nchips: 4\nnetwork:\n  - name: "nvlink"\n    topology: switch\n    size: 8\n    link:\n      kind: "nvlink4"\n      count: 18\n      bandwidth: 25 GB/s\n      latency: 0.803 us\n      setup: 3.26 us\n      chunk_overhead: 1.14 us\n      efficiency: 0.863\n      pair_loss: 0.118\n      reduction_efficiency: 0.669\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\n  - name: "infiniband"\n    topology: fat-tree\n    size: 0\n    link:\n      kind: "infiniband-ndr"\n      count: 1\n      bandwidth: 50 GB/s\n      latency: 6.74 us\n      setup: 8 us\n      chunk_overhead: 1.9 us\n      efficiency: 0.94\n      pair_loss: 0\n      reduction_efficiency: 0\n    nics_per_node: 0\n    oversubscription: 1\n    rails: true\n    shape: ""\n    wraparound: true\n    optical_cube: 0\n    degraded_link: 1\nreliability:\n  chip_mtbf: 50700 h\n  restart: 10 min\n  chip_storage_bandwidth: 1 GB/s\n  storage_bandwidth: 2000 GB/s\n  slow_chip: 1\nsoftware:\n  name: "vllm"\n  launch:\n    graph_gap: 0.392 us\n    stream_gap: 1.5 us\n    dispatch: 15 us\n    extra_dispatch:\n      gelu: 0 us\n      layernorm: 0 us\n      softmax: 0 us\n    expert_dispatch: 0 us\n    capture: decode\n  host:\n    step: 1 ms\n    sequence: 10 us\n    overlapped: false\n  kernels:\n    product_duty: 1\n    grouped_duty: 1\n    grouped_setup: 0 us\n    attention_duty: 1\n    legacy_attention_duty: 1\n    stream_duty: 1\n    dequantise_ops: 2.76\n    extra_weight_bits: 0 bit\n    access:\n      add: 0 B\n      gelu: 0 B\n      swiglu: 0 B\n      rope: 0 B\n      rmsnorm: 0 B\n      add_rmsnorm: 0 B\n      layernorm: 0 B\n      softmax: 0 B\n      dropout: 0 B\n      copy: 2.55 B\n      cast: 0 B\n      reduce: 0 B\n      cross_entropy: 0 B\n      scan: 0 B\n      adam: 0 B\n  fusion:\n    attention: true\n    residual: true\n    activation: true\n    rope: true\n    loss: true\n    cast: false\n    accumulation: true\n    glue: 0\n    routing: false\n  overlap:\n    tensor: true\n    context: true\n    expert: false\n    pipeline: true\n    data: true\n    chunks: 8\n    core_share: 0.12\n  collectives:\n    ll:\n      payload: 0.508\n      hop_factor: 1\n      start: 0 us\n    ll128:\n      payload: 0.92\n      hop_factor: 2.79\n      start: 2.61 us\n    simple:\n      payload: 1\n      hop_factor: 8.57\n      start: 7.53 us\n    tree: true\n    in_switch: true\n    hierarchical: false\n    deduplicate: false\n    tree_efficiency: 0.679\n    exchange_efficiency: 0.799\n    in_switch_start: 40.8 us\n    exchange_start: 4.81 us\n    one_shot:\n      limit: 8 MiB\n      start: 3.73 us\n      efficiency: 0.47\n  order: "tp-cp-dp-pp"\n  gradient_dtype: fp32\n  reduction_dtype: bf16\n  reserved: 1.5 GiB\n  offload: 0 GiB\n  dropout: false\n  zero_bubble: false\n  fail_slow:\n    rate: 0.0002\n    loss: 0.165\n  jitter: 0\n','\n',char(10)));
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
  chip_hours REAL,
  UNIQUE (study, point)
);
INSERT INTO runs VALUES(1,NULL,NULL,'2026-12-25T08:38:32Z','0.1.0','fast',1,2,'{}','dgx-h100','llama-3.1-8b','infer',8,'{"job.batch":4}','{"tp":8,"cp":1,"pp":1,"vpp":1,"dp":1,"ep":1,"expert_tp":1,"micro_batch":4,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.48168926418140434186,1062.9259111060043778,17177542315769.611327,17462590677761.52539,0.017361052810630651227,0.017649146390908563436,3757056000.0,85899345920.0,0.029540578644134153629,0.0035602258703722059265,NULL,NULL,NULL);
INSERT INTO runs VALUES(2,NULL,NULL,'2026-12-25T08:38:32Z','0.1.0','fast',3,4,'{}','h100-sxm','llama-3.1-70b','infer',1,'{}','{"tp":1,"cp":1,"pp":1,"vpp":1,"dp":1,"ep":1,"expert_tp":1,"micro_batch":1,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',0,'does not fit in memory',7.0335335878824229993,18.198533980206214266,22688627155181.742187,22883841600422.398438,0.022931013471013589333,0.023128313424110466534,143229730816.0,85899345920.0,0.22033509167728304589,0.053647232253583782002,NULL,NULL,NULL);
INSERT INTO runs VALUES(3,1,0,'2026-12-25T08:38:32Z','0.1.0','fast',5,2,'{}','dgx-h100','llama-3.1-8b','infer',2,'{"job.batch":4,"chips":2}','{"tp":2,"cp":1,"pp":1,"vpp":1,"dp":1,"ep":1,"expert_tp":1,"micro_batch":4,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.76269474390456437618,671.30395756872599122,43394754111814.624998,44114857334454.281251,0.043858347369513751845,0.044586143572692096825,10094125056.0,85899345920.0,0.05938630765781673787,0.0055378617027302965217,NULL,NULL,NULL);
INSERT INTO runs VALUES(4,1,1,'2026-12-25T08:38:32Z','0.1.0','fast',6,2,'{}','dgx-h100','llama-3.1-8b','infer',4,'{"job.batch":4,"chips":4}','{"tp":4,"cp":1,"pp":1,"vpp":1,"dp":1,"ep":1,"expert_tp":1,"micro_batch":4,"zero":0,"fsdp_shard":1,"sequence_parallel":false,"recompute":"none","schedule":"1f1b","order":"tp-cp-dp-pp"}',1,NULL,0.57169383296130948934,895.58426290502006848,28946394875971.925781,29426738471888.562499,0.029255633948156084533,0.029741109133293669453,5869412352.0,85899345920.0,0.040359766120986073634,0.0041837328097663250767,NULL,NULL,NULL);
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
INSERT INTO operators VALUES(1,'decode','activation',4064.0,28672.0,43008.0,0.66666666666666662965,3602.0948366544548661,1.9683578342374070387e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','attention',4064.0,8912896.0,2236416.0000161593779,3.9853479853191888793,25830.238858435837754,1.4114884622096086219e-05,'latency','launch');
INSERT INTO operators VALUES(1,'decode','attention_out',4064.0,16777216.0,4231168.0,3.9651500484027106807,8913.4278359471791194,4.8707255934137592841e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','cache_write',4064.0,0.0,4096.0,0.0,3590.5146941487250842,1.9620298875129645432e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','embedding',127.0,0.0,65536.0,0.0,8057.8401484731657549,4.4031913379634786522e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(1,'decode','final_norm',127.0,65536.0,131072.0,0.5,6392.6684187189921431,3.4932614309939848324e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','head',127.0,525336576.0,131495168.0,3.9951017515715863126,90549.894200567039659,4.9480816503042099295e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'decode','logits_gather',127.0,0.0,1026048.0,0.0,28926.781380332617118,1.5806984360837494972e-05,'latency','nvlink, ring');
INSERT INTO operators VALUES(1,'decode','mlp_down',4064.0,58720256.0,14727168.0,3.9872062300097343978,16882.294045654514775,9.2252972927073846626e-06,'memory','DRAM');
INSERT INTO operators VALUES(1,'decode','mlp_up',4064.0,117440512.0,29421568.0,3.9916469441737434387,28307.155564818691346,1.5468391019026607555e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'decode','norm',8128.0,65536.0,131072.0,0.5,6392.6684187189921431,3.4932614309939848324e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','qkv',4064.0,25165824.0,6330368.0,3.9754124878680037191,13416.364601295259489,7.331346776664076231e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','rope',4064.0,7680.0,10240.0,0.75,3490.9727057472446176,1.9076353583318275892e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','sample',127.0,1026048.0,2052096.0,0.5,3868.4390156983413362,2.1139011014745034827e-06,'latency','launch');
INSERT INTO operators VALUES(1,'decode','tp_all_reduce',8255.0,0.0,32768.0,0.0,10595.125542351848707,5.7896860887168568555e-06,'latency','nvlink, one-shot');
INSERT INTO operators VALUES(1,'prefill','activation',32.0,29360128.0,44040192.0,0.66666666666666662965,32163.921096691399726,1.7575913167590928034e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'prefill','attention',32.0,4299161600.0,10485782.816999163478,409.99910784251204633,56785.981035698372579,3.1030590729889822069e-05,'compute','tensor units');
INSERT INTO operators VALUES(1,'prefill','attention_out',32.0,17179869184.0,41943040.0,409.60000000000002275,53065.175437957084795,3.1653921104898046965e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'prefill','cache_write',32.0,0.0,4194304.0,0.0,6970.9155120904179058,3.809243449229736352e-06,'latency','launch');
INSERT INTO operators VALUES(1,'prefill','embedding',1.0,0.0,67108864.0,0.0,74011.727730683996924,4.0443567065947542329e-05,'memory','bytes in flight');
INSERT INTO operators VALUES(1,'prefill','final_norm',1.0,65536.0,131072.0,0.5,8420.3084187189924702,4.601261430993985066e-06,'latency','launch');
INSERT INTO operators VALUES(1,'prefill','head',1.0,525336576.0,131495168.0,3.9951017515715863126,92577.53420056705363,5.0588816503042102921e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'prefill','logits_gather',1.0,0.0,1026048.0,0.0,28926.781380332617118,1.5806984360837494972e-05,'latency','nvlink, ring');
INSERT INTO operators VALUES(1,'prefill','mlp_down',32.0,60129542144.0,67991143.280990764498,884.37315865537527766,146883.52564315582276,9.1290487682037943176e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'prefill','mlp_up',32.0,120259084288.0,135101280.65504980087,890.14022446651745214,316309.2462441138341,0.00019066534641045960779,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'prefill','norm',64.0,67108864.0,134217728.0,0.5,90335.686323255940805,4.936376301817264672e-05,'memory','DRAM');
INSERT INTO operators VALUES(1,'prefill','qkv',32.0,25769803776.0,46137344.0,558.54545454545450411,68737.000374118360922,4.2458076784933994189e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(1,'prefill','rope',32.0,7864320.0,10485760.0,0.75,9170.9917578900185617,5.0114709059508300804e-06,'latency','launch');
INSERT INTO operators VALUES(1,'prefill','sample',1.0,1026048.0,2052096.0,0.5,5896.079015698341209,3.2219011014745032928e-06,'latency','launch');
INSERT INTO operators VALUES(1,'prefill','tp_all_reduce',65.0,0.0,33554432.0,0.0,334912.34494723152602,0.00018301221035367843423,'network','nvlink, in-switch');
INSERT INTO operators VALUES(2,'decode','activation',10160.0,114688.0,172032.0,0.66666666666666662965,3645.1148979286331268,1.9918660644418759896e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','attention',10160.0,35651584.0,4489216.0104857590048,7.9416058208663242723,27169.28635085515998,1.4846604563308829914e-05,'latency','launch');
INSERT INTO operators VALUES(2,'decode','attention_out',10160.0,134217728.0,134250496.0,0.99975591896509641287,92750.823918378460805,5.0683510337911730041e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','cache_write',10160.0,0.0,8192.0,0.0,3749.1330260076192644,2.0487065715888630043e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','embedding',127.0,0.0,32768.0,0.0,11822.912793429393786,6.4606080838411988165e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(2,'decode','final_norm',127.0,32768.0,65536.0,0.5,6651.0027077475433543,3.6344277091516628587e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','head',127.0,2101346304.0,2101619213.7560756206,0.99987014310000155159,1361101.6535825654863,0.00074377139540030901606,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','mlp_down',10160.0,469762048.0,469835776.0,0.99984307708402353487,310344.09275889169657,0.00016958693593382059686,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','mlp_up',10160.0,939524096.0,939749844.98820662501,0.99975977757335043882,616142.64103387144859,0.00033668996777807180722,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','norm',20320.0,32768.0,65536.0,0.5,6651.0027077475433543,3.6344277091516628587e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','qkv',10160.0,167772160.0,167809024.0,0.99978032170665620537,116115.44153762111091,6.3451060949519736266e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'decode','rope',10160.0,27648.0,36864.0,0.75,3568.3276390318674202,1.9499058136786160896e-06,'latency','launch');
INSERT INTO operators VALUES(2,'decode','sample',127.0,256512.0,513024.0,0.5,3610.1287280881247171,1.9727479388459697264e-06,'latency','launch');
INSERT INTO operators VALUES(2,'prefill','activation',80.0,117440512.0,176160768.0,0.66666666666666662965,114764.76738637620292,6.2712987642828528457e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','attention',80.0,17196646400.0,37749111.808676332235,455.55102030367476116,104800.51181383640505,5.7268039242533553918e-05,'compute','tensor units');
INSERT INTO operators VALUES(2,'prefill','attention_out',80.0,137438953472.0,183194917.2541745007,750.23344278329398091,313271.96843096421798,0.00019934949932850170141,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','cache_write',80.0,0.0,8388608.0,0.0,10275.803641541389879,5.615193246743929026e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(2,'prefill','embedding',1.0,0.0,33554432.0,0.0,40865.430791460115871,2.2330836498065637194e-05,'memory','bytes in flight');
INSERT INTO operators VALUES(2,'prefill','final_norm',1.0,32768.0,65536.0,0.5,8678.6427077475436818,4.7424277091516630921e-06,'latency','launch');
INSERT INTO operators VALUES(2,'prefill','head',1.0,2101346304.0,2101619213.7560756206,0.99987014310000155159,1363129.2935825653839,0.00074487939540030900613,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','mlp_down',80.0,481036337152.0,600367642.8807706833,801.23628056272650612,1070579.2318338446785,0.00068407811956935297287,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','mlp_up',80.0,962072674304.0,1282888194.2356019019,749.92713989175251755,2156385.3178660254924,0.0013772526778062664423,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','norm',160.0,33554432.0,67108864.0,0.5,48311.868473159978749,2.6399928127409822841e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','qkv',80.0,171798691840.0,229042225.24819383025,750.07432212045694087,463739.3871168469195,0.000277801629643466318,'compute','tensor units, power');
INSERT INTO operators VALUES(2,'prefill','rope',80.0,28311552.0,37748736.0,0.75,27445.837916066815522,1.4997725637194980345e-05,'memory','DRAM');
INSERT INTO operators VALUES(2,'prefill','sample',1.0,256512.0,513024.0,0.5,5637.7687280881245896,3.0807479388459699601e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','activation',4064.0,114688.0,172032.0,0.66666666666666662965,3645.1148979286331268,1.9918660644418759896e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','attention',4064.0,35651584.0,8945664.0003276802599,3.9853479852020017304,29016.462018240548785,1.5855990173901940301e-05,'latency','launch');
INSERT INTO operators VALUES(3,'decode','attention_out',4064.0,67108864.0,16826368.0,3.988315481986368205,18475.834339993703907,1.0096084338794374107e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'decode','cache_write',4064.0,0.0,16384.0,0.0,3591.6188541560895828,1.9626332536372075207e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','embedding',127.0,0.0,65536.0,0.0,8057.8401484731657549,4.4031913379634786522e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(3,'decode','final_norm',127.0,65536.0,131072.0,0.5,6392.6684187189921431,3.4932614309939848324e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','head',127.0,2101346304.0,525882368.0,3.995848562087557898,344941.38199352507945,0.00018849255846640716282,'memory','DRAM');
INSERT INTO operators VALUES(3,'decode','logits_gather',127.0,0.0,1026048.0,0.0,16185.823915599112296,8.8447125221853067711e-06,'network','nvlink, ring');
INSERT INTO operators VALUES(3,'decode','mlp_down',4064.0,234881024.0,58810368.0,3.9938710126758603102,47150.0522066760459,2.5765055850642647878e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'decode','mlp_up',4064.0,469762048.0,117587968.0,3.9949839765918908618,82531.050820302683862,4.5098934874482339918e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'decode','norm',8128.0,65536.0,131072.0,0.5,6392.6684187189921431,3.4932614309939848324e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','qkv',4064.0,100663296.0,25223168.0,3.990906138356609123,25575.030185262545272,1.3975426330744559393e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'decode','rope',4064.0,30720.0,40960.0,0.75,3596.3737564219336491,1.9652315608863026356e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','sample',127.0,1026048.0,2052096.0,0.5,3868.4390156983413362,2.1139011014745034827e-06,'latency','launch');
INSERT INTO operators VALUES(3,'decode','tp_all_reduce',8255.0,0.0,32768.0,0.0,8623.9236489074064589,4.7125265841024080457e-06,'latency','nvlink, one-shot');
INSERT INTO operators VALUES(3,'prefill','activation',32.0,117440512.0,176160768.0,0.66666666666666662965,114764.76738637620292,6.2712987642828528457e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'prefill','attention',32.0,17196646400.0,41943131.267996653912,409.99910784251204633,104914.67295378202106,5.73304223791158563e-05,'compute','tensor units');
INSERT INTO operators VALUES(3,'prefill','attention_out',32.0,68719476736.0,75302377.241435870529,912.58044238989089076,165810.44104750611586,0.00010331254234952732455,'compute','tensor units, power');
INSERT INTO operators VALUES(3,'prefill','cache_write',32.0,0.0,16777216.0,0.0,19138.439997036326531,1.0458163932806735475e-05,'memory','bytes in flight');
INSERT INTO operators VALUES(3,'prefill','embedding',1.0,0.0,67108864.0,0.0,74011.727730683996924,4.0443567065947542329e-05,'memory','bytes in flight');
INSERT INTO operators VALUES(3,'prefill','final_norm',1.0,65536.0,131072.0,0.5,8420.3084187189924702,4.601261430993985066e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','head',1.0,2101346304.0,525882368.0,3.995848562087557898,346969.02199352515163,0.00018960055846640718,'memory','DRAM');
INSERT INTO operators VALUES(3,'prefill','logits_gather',1.0,0.0,1026048.0,0.0,16185.823915599112296,8.8447125221853067711e-06,'network','nvlink, ring');
INSERT INTO operators VALUES(3,'prefill','mlp_down',32.0,240518168576.0,261694563.24517604709,919.0797301763723226,544728.07983695622534,0.00034509691941477812051,'compute','tensor units, power');
INSERT INTO operators VALUES(3,'prefill','mlp_up',32.0,481036337152.0,529074815.69180953503,909.20286296939832482,1095694.233319627121,0.00069278328590414311755,'compute','tensor units, power');
INSERT INTO operators VALUES(3,'prefill','norm',64.0,67108864.0,134217728.0,0.5,90335.686323255940805,4.936376301817264672e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'prefill','qkv',32.0,103079215104.0,115875512.66305238008,889.56857868441989011,239632.83029900168184,0.00015093165650235251676,'compute','tensor units, power');
INSERT INTO operators VALUES(3,'prefill','rope',32.0,31457280.0,41943040.0,0.75,30140.889661832497949,1.6470431509198086856e-05,'memory','DRAM');
INSERT INTO operators VALUES(3,'prefill','sample',1.0,1026048.0,2052096.0,0.5,5896.079015698341209,3.2219011014745032928e-06,'latency','launch');
INSERT INTO operators VALUES(3,'prefill','tp_all_reduce',65.0,0.0,33554432.0,0.0,247478.77507432363927,0.00013523430331930253595,'network','nvlink, ring');
INSERT INTO operators VALUES(4,'decode','activation',4064.0,57344.0,86016.0,0.66666666666666662965,3643.5190259845521723,1.9909940032702471639e-06,'latency','launch');
INSERT INTO operators VALUES(4,'decode','attention',4064.0,17825792.0,4472832.0003276802597,3.9853479850560180608,27111.50434829747246,1.4815029698523208417e-05,'latency','launch');
INSERT INTO operators VALUES(4,'decode','attention_out',4064.0,33554432.0,8429568.0,3.9805636540330415762,12100.632440053183017,6.6123674535809748046e-06,'memory','DRAM');
INSERT INTO operators VALUES(4,'decode','cache_write',4064.0,0.0,8192.0,0.0,3590.8731366219385564,1.9622257577169064282e-06,'latency','launch');
INSERT INTO operators VALUES(4,'decode','embedding',127.0,0.0,65536.0,0.0,8057.8401484731657549,4.4031913379634786522e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(4,'decode','final_norm',127.0,65536.0,131072.0,0.5,6392.6684187189921431,3.4932614309939848324e-06,'latency','launch');
INSERT INTO operators VALUES(4,'decode','head',127.0,1050673152.0,262957568.0,3.9955995942280693178,175347.24795506577356,9.5818168281456704733e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'decode','logits_gather',127.0,0.0,1026048.0,0.0,21742.014266987163865,1.1880882113107739048e-05,'network','nvlink, ring');
INSERT INTO operators VALUES(4,'decode','mlp_down',4064.0,117440512.0,29421568.0,3.9916469441737434387,28034.320848062801814,1.531930100987038371e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'decode','mlp_up',4064.0,234881024.0,58810368.0,3.9938710126758603102,44435.407277761951264,2.4281643321181394304e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'decode','norm',8128.0,65536.0,131072.0,0.5,6392.6684187189921431,3.4932614309939848324e-06,'latency','launch');
INSERT INTO operators VALUES(4,'decode','qkv',4064.0,50331648.0,12627968.0,3.9857281868310088235,17468.136925211139896,9.5454300137765797562e-06,'memory','DRAM');
INSERT INTO operators VALUES(4,'decode','rope',4064.0,15360.0,20480.0,0.75,3549.4148021467444777,1.9395709301348330686e-06,'latency','launch');
INSERT INTO operators VALUES(4,'decode','sample',127.0,1026048.0,2052096.0,0.5,3868.4390156983413362,2.1139011014745034827e-06,'latency','launch');
INSERT INTO operators VALUES(4,'decode','tp_all_reduce',8255.0,0.0,32768.0,0.0,9280.9909467222205421,5.0715797523072240335e-06,'latency','nvlink, one-shot');
INSERT INTO operators VALUES(4,'prefill','activation',32.0,58720256.0,88080384.0,0.66666666666666662965,59942.663215088061406,3.2755553669447028217e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'prefill','attention',32.0,8598323200.0,20971565.633998326956,409.99910784251204633,61997.172978977840101,3.3878236600534340674e-05,'compute','tensor units');
INSERT INTO operators VALUES(4,'prefill','attention_out',32.0,34359738368.0,50331648.0,682.66666666666662877,90255.880252877032036,5.5361173542165637538e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'prefill','cache_write',32.0,0.0,8388608.0,0.0,10129.180704704498566,5.5350714233357917581e-06,'memory','bytes in flight');
INSERT INTO operators VALUES(4,'prefill','embedding',1.0,0.0,67108864.0,0.0,74011.727730683996924,4.0443567065947542329e-05,'memory','bytes in flight');
INSERT INTO operators VALUES(4,'prefill','final_norm',1.0,65536.0,131072.0,0.5,8420.3084187189924702,4.601261430993985066e-06,'latency','launch');
INSERT INTO operators VALUES(4,'prefill','head',1.0,1050673152.0,262957568.0,3.9955995942280693178,177374.88795506575842,9.6926168281456694802e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'prefill','logits_gather',1.0,0.0,1026048.0,0.0,21742.014266987163865,1.1880882113107739048e-05,'network','nvlink, ring');
INSERT INTO operators VALUES(4,'prefill','mlp_down',32.0,120259084288.0,134543916.76480573416,893.82773431684142909,279402.62175095011479,0.00017593934597059002374,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'prefill','mlp_up',32.0,240518168576.0,267597973.93018370866,898.80414654690616773,550469.4337973068468,0.00034783186878532899432,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'prefill','norm',64.0,67108864.0,134217728.0,0.5,90335.686323255940805,4.936376301817264672e-05,'memory','DRAM');
INSERT INTO operators VALUES(4,'prefill','qkv',32.0,51539607552.0,64904112.77613966167,794.08846908923806039,130483.41014829291089,8.082112057060669848e-05,'compute','tensor units, power');
INSERT INTO operators VALUES(4,'prefill','rope',32.0,15728640.0,20971520.0,0.75,16339.799468095203337,8.9288521683580343623e-06,'memory','DRAM');
INSERT INTO operators VALUES(4,'prefill','sample',1.0,1026048.0,2052096.0,0.5,5896.079015698341209,3.2219011014745032928e-06,'latency','launch');
INSERT INTO operators VALUES(4,'prefill','tp_all_reduce',65.0,0.0,33554432.0,0.0,343217.13009598001371,0.00018755034431474317175,'network','nvlink, ring');
CREATE TABLE ladder (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  phase TEXT NOT NULL,
  position INTEGER NOT NULL,
  cause TEXT NOT NULL,
  time_s REAL NOT NULL,
  flops_per_chip REAL NOT NULL,
  PRIMARY KEY (run, phase, position)
) WITHOUT ROWID;
INSERT INTO ladder VALUES(1,'all',0,'marketed',0.0041813163768835903341,1978859520000000.0);
INSERT INTO ladder VALUES(1,'all',1,'dense',0.0041813163768835903341,989429760000000.0);
INSERT INTO ladder VALUES(1,'all',2,'power',0.00082767103952724246571,900322546961416.25002);
INSERT INTO ladder VALUES(1,'all',3,'quantisation',0.042689654323639039668,159488134124520.68749);
INSERT INTO ladder VALUES(1,'all',4,'memory',0.084436295890089621551,60698834330509.898438);
INSERT INTO ladder VALUES(1,'all',5,'vector',0.019438318057545592859,53123562338175.742188);
INSERT INTO ladder VALUES(1,'all',6,'launch',0.26083700178330171404,19861750063983.675781);
INSERT INTO ladder VALUES(1,'all',7,'tensor_parallel',0.065097690333533950179,17177542315769.611327);
INSERT INTO ladder VALUES(1,'all',8,'achieved',0.0,17177542315769.611327);
INSERT INTO ladder VALUES(1,'decode',0,'marketed',0.00049994131478721642435,1978859520000000.0);
INSERT INTO ladder VALUES(1,'decode',1,'dense',0.00049994131478721642435,989429760000000.0);
INSERT INTO ladder VALUES(1,'decode',2,'quantisation',0.040968346117433246389,23572918365742.031249);
INSERT INTO ladder VALUES(1,'decode',3,'memory',0.082774084369056005749,7930858467307.0429689);
INSERT INTO ladder VALUES(1,'decode',4,'vector',0.015809819319240758089,7038766421159.6152343);
INSERT INTO ladder VALUES(1,'decode',5,'launch',0.25850946342578173808,2479100069936.0239258);
INSERT INTO ladder VALUES(1,'decode',6,'tensor_parallel',0.05308708967618400859,2188027217269.1118163);
INSERT INTO ladder VALUES(1,'decode',7,'achieved',0.0,2188027217269.1118163);
INSERT INTO ladder VALUES(1,'prefill',0,'marketed',0.0036813750620963733677,1978859520000000.0);
INSERT INTO ladder VALUES(1,'prefill',1,'dense',0.003681375062096374235,989429760000000.0);
INSERT INTO ladder VALUES(1,'prefill',2,'power',0.00082767103952724246571,889444381760128.62503);
INSERT INTO ladder VALUES(1,'prefill',3,'quantisation',0.0017213082062057928449,734980124701946.62498);
INSERT INTO ladder VALUES(1,'prefill',4,'memory',0.0016622115210336158019,629424684033973.0);
INSERT INTO ladder VALUES(1,'prefill',5,'vector',0.0036284987383048352034,479194409974616.3125);
INSERT INTO ladder VALUES(1,'prefill',6,'launch',0.0023275383575199828922,415569494371988.12498);
INSERT INTO ladder VALUES(1,'prefill',7,'tensor_parallel',0.012010600657349936384,246607359188157.3125);
INSERT INTO ladder VALUES(1,'prefill',8,'achieved',0.0,246607359188157.3125);
INSERT INTO ladder VALUES(2,'all',0,'marketed',0.080643026726279182225,1978859520000000.0);
INSERT INTO ladder VALUES(2,'all',1,'dense',0.080643026726279182225,989429760000000.0);
INSERT INTO ladder VALUES(2,'all',2,'power',0.022881489923864170576,866500243382960.12501);
INSERT INTO ladder VALUES(2,'all',3,'quantisation',1.1268526206583899806,121722934197886.625);
INSERT INTO ladder VALUES(2,'all',4,'memory',5.2625455734918000771,24276203742499.796874);
INSERT INTO ladder VALUES(2,'all',5,'vector',0.053610720414644638665,24079820745935.917969);
INSERT INTO ladder VALUES(2,'all',6,'launch',0.40635712994116618412,22688627155181.742187);
INSERT INTO ladder VALUES(2,'all',7,'achieved',0.0,22688627155181.742187);
INSERT INTO ladder VALUES(2,'decode',0,'marketed',0.0091040598774631553702,1978859520000000.0);
INSERT INTO ladder VALUES(2,'decode',1,'dense',0.0091040598774631553702,989429760000000.0);
INSERT INTO ladder VALUES(2,'decode',2,'quantisation',1.1139494424855660437,15912675196476.871094);
INSERT INTO ladder VALUES(2,'decode',3,'memory',5.2354824533757540194,2829251577505.2783203);
INSERT INTO ladder VALUES(2,'decode',4,'vector',0.043439153436427221932,2810081592211.887207);
INSERT INTO ladder VALUES(2,'decode',5,'launch',0.40211932715246706537,2644228781709.8647461);
INSERT INTO ladder VALUES(2,'decode',6,'achieved',0.0,2644228781709.8647461);
INSERT INTO ladder VALUES(2,'prefill',0,'marketed',0.071538966848816026855,1978859520000000.0);
INSERT INTO ladder VALUES(2,'prefill',1,'dense',0.071538966848816026855,989429760000000.0);
INSERT INTO ladder VALUES(2,'prefill',2,'power',0.022881489923864170576,853013119174315.0);
INSERT INTO ladder VALUES(2,'prefill',3,'quantisation',0.01290317817282387626,791476609305587.62499);
INSERT INTO ladder VALUES(2,'prefill',4,'memory',0.027063120116046369967,687459362951090.74999);
INSERT INTO ladder VALUES(2,'prefill',5,'vector',0.010171566978217413262,655101071965473.87501);
INSERT INTO ladder VALUES(2,'prefill',6,'launch',0.004237802788699137832,642501221762215.0);
INSERT INTO ladder VALUES(2,'prefill',7,'achieved',0.0,642501221762215.0);
INSERT INTO ladder VALUES(3,'all',0,'marketed',0.016725265507534361336,1978859520000000.0);
INSERT INTO ladder VALUES(3,'all',1,'dense',0.016725265507534361336,989429760000000.0);
INSERT INTO ladder VALUES(3,'all',2,'power',0.0045035737687493934341,872025596773475.12498);
INSERT INTO ladder VALUES(3,'all',3,'quantisation',0.060167548712522216092,337305270496144.12499);
INSERT INTO ladder VALUES(3,'all',4,'memory',0.32960278037371371073,77379144732627.328125);
INSERT INTO ladder VALUES(3,'all',5,'vector',0.02190687942350443701,73609087925118.390624);
INSERT INTO ladder VALUES(3,'all',6,'launch',0.2608544267406460726,46583554052075.171873);
INSERT INTO ladder VALUES(3,'all',7,'tensor_parallel',0.052209003870359781129,43394754111814.624998);
INSERT INTO ladder VALUES(3,'all',8,'achieved',0.0,43394754111814.624998);
INSERT INTO ladder VALUES(3,'decode',0,'marketed',0.0019997652591488656974,1978859520000000.0);
INSERT INTO ladder VALUES(3,'decode',1,'dense',0.0019997652591488656974,989429760000000.0);
INSERT INTO ladder VALUES(3,'decode',2,'quantisation',0.057479670389337794711,64367370792233.59375);
INSERT INTO ladder VALUES(3,'decode',3,'memory',0.3238667966472521531,10269354154296.980468);
INSERT INTO ladder VALUES(3,'decode',4,'vector',0.016140833512373043562,9856498930021.0566402);
INSERT INTO ladder VALUES(3,'decode',5,'launch',0.2585106757374039943,5995862832862.493164);
INSERT INTO ladder VALUES(3,'decode',6,'tensor_parallel',0.043310929442082930773,5626627403973.9267577);
INSERT INTO ladder VALUES(3,'decode',7,'achieved',0.0,5626627403973.9267577);
INSERT INTO ladder VALUES(3,'prefill',0,'marketed',0.01472550024838549347,1978859520000000.0);
INSERT INTO ladder VALUES(3,'prefill',1,'dense',0.01472550024838549694,989429760000000.0);
INSERT INTO ladder VALUES(3,'prefill',2,'power',0.0045035737687493934341,858196487030328.74997);
INSERT INTO ladder VALUES(3,'prefill',3,'quantisation',0.0026878783231844222481,795244157926875.12499);
INSERT INTO ladder VALUES(3,'prefill',4,'memory',0.0057359837264615810489,687606690736993.87499);
INSERT INTO ladder VALUES(3,'prefill',5,'vector',0.005766045911131394315,605255161252168.0);
INSERT INTO ladder VALUES(3,'prefill',6,'launch',0.0023437510032421051894,577158171108883.5);
INSERT INTO ladder VALUES(3,'prefill',7,'tensor_parallel',0.0088980744282768520908,490680385808503.43748);
INSERT INTO ladder VALUES(3,'prefill',8,'achieved',0.0,490680385808503.43748);
INSERT INTO ladder VALUES(4,'all',0,'marketed',0.0083626327537671806683,1978859520000000.0);
INSERT INTO ladder VALUES(4,'all',1,'dense',0.0083626327537671806683,989429760000000.0);
INSERT INTO ladder VALUES(4,'all',2,'power',0.0021673546724644788749,875922729583875.75);
INSERT INTO ladder VALUES(4,'all',3,'quantisation',0.066084895898501250233,194739458161720.49999);
INSERT INTO ladder VALUES(4,'all',4,'memory',0.15471601949060884151,69040140768772.249998);
INSERT INTO ladder VALUES(4,'all',5,'vector',0.020318187258326299293,63645112832235.273439);
INSERT INTO ladder VALUES(4,'all',6,'launch',0.25271994998764196749,32275118379559.132812);
INSERT INTO ladder VALUES(4,'all',7,'tensor_parallel',0.058962160146232220347,28946394875971.925781);
INSERT INTO ladder VALUES(4,'all',8,'achieved',0.0,28946394875971.925781);
INSERT INTO ladder VALUES(4,'decode',0,'marketed',0.00099988262957443284871,1978859520000000.0);
INSERT INTO ladder VALUES(4,'decode',1,'dense',0.00099988262957443284871,989429760000000.0);
INSERT INTO ladder VALUES(4,'decode',2,'quantisation',0.064614672043068852036,29702679187085.585937);
INSERT INTO ladder VALUES(4,'decode',3,'memory',0.15164515457873845027,9065476771784.6230466);
INSERT INTO ladder VALUES(4,'decode',4,'vector',0.016032185573976044656,8445141702835.0634769);
INSERT INTO ladder VALUES(4,'decode',5,'launch',0.25038178250173032113,4082391580413.2592773);
INSERT INTO ladder VALUES(4,'decode',6,'tensor_parallel',0.04666050688366080168,3723885562584.5234374);
INSERT INTO ladder VALUES(4,'decode',7,'achieved',0.0,3723885562584.5234374);
INSERT INTO ladder VALUES(4,'prefill',0,'marketed',0.0073627501241927467354,1978859520000000.0);
INSERT INTO ladder VALUES(4,'prefill',1,'dense',0.0073627501241927484701,989429760000000.0);
INSERT INTO ladder VALUES(4,'prefill',2,'power',0.0021673546724644788749,862485840605734.0);
INSERT INTO ladder VALUES(4,'prefill',3,'quantisation',0.0014702238554323932093,793431665470951.37501);
INSERT INTO ladder VALUES(4,'prefill',4,'memory',0.0030708649118703834277,679755829753963.37498);
INSERT INTO ladder VALUES(4,'prefill',5,'vector',0.0042860016843502563715,566480525740793.74998);
INSERT INTO ladder VALUES(4,'prefill',6,'launch',0.0023381674859116463593,519273988602212.37499);
INSERT INTO ladder VALUES(4,'prefill',7,'tensor_parallel',0.012301653262571415198,360999321278624.62498);
INSERT INTO ladder VALUES(4,'prefill',8,'achieved',0.0,360999321278624.62498);
CREATE TABLE memory (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  kind TEXT NOT NULL,
  bytes REAL NOT NULL,
  PRIMARY KEY (run, kind)
) WITHOUT ROWID;
INSERT INTO memory VALUES(1,'activations',62914560.0);
INSERT INTO memory VALUES(1,'gradients',0.0);
INSERT INTO memory VALUES(1,'kv_cache',75497472.0);
INSERT INTO memory VALUES(1,'optimizer',0.0);
INSERT INTO memory VALUES(1,'reserved',1610612736.0);
INSERT INTO memory VALUES(1,'weights',2008031232.0);
INSERT INTO memory VALUES(1,'workspace',0.0);
INSERT INTO memory VALUES(2,'activations',134217728.0);
INSERT INTO memory VALUES(2,'gradients',0.0);
INSERT INTO memory VALUES(2,'kv_cache',377487360.0);
INSERT INTO memory VALUES(2,'optimizer',0.0);
INSERT INTO memory VALUES(2,'reserved',1610612736.0);
INSERT INTO memory VALUES(2,'weights',141107412992.0);
INSERT INTO memory VALUES(2,'workspace',0.0);
INSERT INTO memory VALUES(3,'activations',150994944.0);
INSERT INTO memory VALUES(3,'gradients',0.0);
INSERT INTO memory VALUES(3,'kv_cache',301989888.0);
INSERT INTO memory VALUES(3,'optimizer',0.0);
INSERT INTO memory VALUES(3,'reserved',1610612736.0);
INSERT INTO memory VALUES(3,'weights',8030527488.0);
INSERT INTO memory VALUES(3,'workspace',0.0);
INSERT INTO memory VALUES(4,'activations',92274688.0);
INSERT INTO memory VALUES(4,'gradients',0.0);
INSERT INTO memory VALUES(4,'kv_cache',150994944.0);
INSERT INTO memory VALUES(4,'optimizer',0.0);
INSERT INTO memory VALUES(4,'reserved',1610612736.0);
INSERT INTO memory VALUES(4,'weights',4015529984.0);
INSERT INTO memory VALUES(4,'workspace',0.0);
CREATE TABLE bounds (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  bound TEXT NOT NULL,
  share REAL NOT NULL,
  PRIMARY KEY (run, bound)
) WITHOUT ROWID;
INSERT INTO bounds VALUES(1,'compute',0.025716058978067685841);
INSERT INTO bounds VALUES(1,'latency',0.71892335162865239617);
INSERT INTO bounds VALUES(1,'memory',0.23046218586881930812);
INSERT INTO bounds VALUES(1,'network',0.02489840352446057517);
INSERT INTO bounds VALUES(2,'compute',0.029524277470569324638);
INSERT INTO bounds VALUES(2,'latency',0.059082147508487448117);
INSERT INTO bounds VALUES(2,'memory',0.91139357502094320295);
INSERT INTO bounds VALUES(2,'network',0.0);
INSERT INTO bounds VALUES(3,'compute',0.056618397851448613866);
INSERT INTO bounds VALUES(3,'latency',0.38399053011245048994);
INSERT INTO bounds VALUES(3,'memory',0.54618639611682562318);
INSERT INTO bounds VALUES(3,'network',0.013204675919275224438);
INSERT INTO bounds VALUES(4,'compute',0.038836549521634997073);
INSERT INTO bounds VALUES(4,'latency',0.50987360336597609133);
INSERT INTO bounds VALUES(4,'memory',0.42704556023746986781);
INSERT INTO bounds VALUES(4,'network',0.024244286874919154795);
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
CREATE VIEW results AS
  SELECT id, study, machine, workload, kind, chips, settings, plan, fits, reason, time_s,
         tokens_per_s, flops_per_chip, flops_per_chip_palm, mfu, mfu_palm, memory_total_bytes,
         memory_capacity_bytes, ttft_s, tpot_s, goodput, run_time_s, chip_hours,
         fidelity, version, created
  FROM runs;
COMMIT;
