# Recorded from release 0.2.0 by tests/python/test_released.py.
chip.name: text
chip.family: text
chip.evidence: text
chip.clock: 1e-06 to 20000 MHz; required
chip.cores.count: 1 to 1e+06; required
chip.cores.tensor_units.count: 0 to 4096
chip.cores.tensor_units.kind: mma, systolic
chip.cores.tensor_units.tile.m: 1 to 4096
chip.cores.tensor_units.tile.n: 1 to 4096
chip.cores.tensor_units.tile.k: 1 to 4096
chip.cores.tensor_units.group: 1 to 4096
chip.cores.tensor_units.macs_per_cycle.DTYPE: 0 to 1e+08
chip.cores.tensor_units.rows: 1 to 16384
chip.cores.tensor_units.cols: 1 to 16384
chip.cores.tensor_units.dataflow: ws, os, is
chip.cores.tensor_units.double_buffered: true, false
chip.cores.tensor_units.macs_per_cell.DTYPE: 0 to 64
chip.cores.tensor_units.sparsity: 1 to 16
chip.cores.tensor_units.asynchronous: true, false
chip.cores.tensor_units.duty: 0.4 to 1
chip.cores.tensor_units.narrow_duty: 0.2 to 1
chip.cores.tensor_units.latency: 0 to 200 cycles
chip.cores.vector_units.lanes: 1 to 1e+06
chip.cores.vector_units.special_lanes: 0 to 1e+06
chip.cores.vector_units.clock_ratio: 0.05 to 20
chip.cores.vector_units.threads: 0 to 65536
chip.cores.vector_units.duty: 0.3 to 1
chip.cores.sram.capacity: 0.25 to 1e+09 KiB; required
chip.cores.sram.bandwidth: 1 to 1e+09 B/cycle
chip.cores.accumulators: 0 to 1e+09 KiB
chip.cores.port: 0 to 1e+09 B/cycle
chip.cores.bytes_in_flight: 0 to 16384 KiB
chip.cores.cluster: 1 to 64
chip.cores.tile_overhead: 0 to 8000 cycles
chip.cores.row_sync: 0 to 8000 cycles
chip.cores.attention.ops_per_score: 2 to 16
chip.cores.attention.overlap_loss: 0 to 1
chip.cores.attention.tile_overhead: 0 to 20000 cycles
chip.cores.attention.setup: 0 to 12 us
chip.cores.attention.decode_overhead: 0 to 20000 cycles
chip.cores.attention.decode_setup: 0 to 12 us
chip.cores.attention.latent_stream_duty: 0.5 to 1
chip.cores.attention.balanced: true, false
chip.caches: a list of named parts
chip.caches.NAME.capacity: 0.001 to 1e+07 MiB; required
chip.caches.NAME.bandwidth: 1 to 1e+09 B/cycle; required
chip.caches.NAME.latency: 0 to 10000 ns
chip.caches.NAME.slices: 1 to 1024
chip.caches.NAME.retention: 0.1 to 1.5
chip.caches.NAME.energy: 0 to 6 pJ/bit
chip.memory.kind: text
chip.memory.stacks: 0 to 4096
chip.memory.stack.capacity: 0 to 1e+06 GiB
chip.memory.stack.width: 0 to 1e+06 bit
chip.memory.stack.pin_rate: 0 to 10000 Gb/s
chip.memory.stack.channels: 1 to 1024
chip.memory.stack.interface_mm2: 0 to 1000
chip.memory.usd_per_gb: 0 to 10000
chip.memory.latency: 20 to 1500 ns
chip.memory.refresh.interval: 1000 to 1e+06 ns
chip.memory.refresh.stall: 0 to 900 ns
chip.memory.efficiency: 0.5 to 1
chip.memory.panel_efficiency: 0.7 to 1
chip.memory.turnaround: 0 to 0.3
chip.memory.energy: 2 to 25 pJ/bit
chip.power.limit: 0 to 1e+06 W
chip.power.static.base: 0 to 100000 W
chip.power.static.core: 0 to 10000 W
chip.power.static.stack: 0 to 1000 W
chip.power.reference_clock: 0 to 20000 MHz
chip.power.reference_switching_energy: 0 to 20
chip.power.voltage_floor: 0.4 to 1
chip.power.window: 0 to 20 ms
chip.power.tensor_energy: 0.05 to 4 pJ/FLOP
chip.power.narrowing: 0.3 to 0.8
chip.power.vector_energy: 0.2 to 12 pJ/FLOP
chip.power.sram_energy: 0 to 4 pJ/bit
chip.kernel_latency: 0 to 100 us
chip.merge_latency: 0 to 10 us
chip.overlap_loss: 0 to 0.5
chip.driver_factor: 0.2 to 5
chip.software.train: text
chip.software.infer: text
chip.silicon.process.kind: text
chip.silicon.process.transistors_per_mm2: 100000 to 1e+10
chip.silicon.process.sram_mm2_per_mib: 0.01 to 100
chip.silicon.process.serdes_mm2: 0 to 100
chip.silicon.process.wafer_usd: 1 to 1e+06
chip.silicon.process.defects_per_cm2: 0 to 5
chip.silicon.process.switching_energy: 0.05 to 20
chip.silicon.dies: 1 to 1024
chip.silicon.enabled_share: 0.1 to 1
chip.silicon.datapath_factor: 1 to 20
chip.silicon.sram_factor: 1 to 20
chip.silicon.control_transistors: 0 to 1e+11
chip.silicon.registers: 0 to 1e+06 KiB
chip.silicon.uncore_share: 0 to 1
chip.silicon.package_usd_per_mm2: 0 to 100
chip.price.markup: 1 to 1000
chip.price.rent_markup: 0.05 to 100
chip.datasheet.DTYPE: 0 to 1e+09 TFLOP/s
chip.datasheet.bandwidth: 0 to 1e+09 GB/s
chip.datasheet.area_mm2: 0 to 1e+06
chip.datasheet.rent_usd_per_hour: 0 to 1e+06
chip.datasheet.deviation: text
chip.datasheet.source: text
network: a list of named parts
network.TIER.topology: switch, full-mesh, ring, torus-2d, torus-3d, fat-tree
network.TIER.size: 0 to 1e+08
network.TIER.link.kind: text
network.TIER.link.count: 0.001 to 4096
network.TIER.link.bandwidth: 0 to 1e+09 GB/s
network.TIER.link.latency: 0 to 30 us
network.TIER.link.setup: 0 to 80 us
network.TIER.link.chunk_overhead: 0 to 60 us
network.TIER.link.efficiency: 0.4 to 1
network.TIER.link.power: 0 to 10000 W
network.TIER.link.pair_loss: 0 to 0.5
network.TIER.link.reduction_efficiency: 0 to 1
network.TIER.nics_per_node: 0 to 4096
network.TIER.oversubscription: 1 to 10000
network.TIER.rails: true, false
network.TIER.shape: text
network.TIER.wraparound: true, false
network.TIER.optical_cube: 0 to 64
network.TIER.degraded_link: 0.001 to 1
reliability.chip_mtbf: 0 to 1e+09 h
reliability.restart: 0 to 10000 min
reliability.chip_storage_bandwidth: 0.001 to 1e+06 GB/s
reliability.storage_bandwidth: 0.001 to 1e+09 GB/s
reliability.slow_chip: 0.01 to 1
facility.host_share: 0 to 10
facility.idle_reserve: 0 to 10
facility.pue: 1 to 5
facility.rack_chips: 1 to 1e+06
facility.usd_per_kwh: 0 to 100
facility.lifetime: 1 to 36500 days
facility.upkeep_share: 0 to 10
facility.purchase_usd: 0 to 1e+09
facility.rent_usd_per_hour: 0 to 1e+06
software.name: text
software.launch.graph_gap: 0 to 5 us
software.launch.stream_gap: 0 to 10 us
software.launch.dispatch: 0 to 150 us
software.launch.extra_dispatch.OPERATOR: 0 to 50 us
software.launch.expert_dispatch: 0 to 100 us
software.launch.capture: none, decode, all
software.host.step: 0 to 200 ms
software.host.sequence: 0 to 500 us
software.host.overlapped: true, false
software.batching.max_sequences: 1 to 65536
software.batching.page_tokens: 1 to 65536
software.batching.cache_share: 0.01 to 1
software.batching.admission: preempt, reserve
software.batching.chunked_prefill: true, false
software.kernels.product_duty: 0.3 to 1
software.kernels.grouped_duty: 0.3 to 1
software.kernels.grouped_setup: 0 to 20 us
software.kernels.attention_duty: 0.2 to 1
software.kernels.legacy_attention_duty: 0.2 to 1
software.kernels.stream_duty: 0.4 to 1
software.kernels.dequantise_ops: 0 to 16
software.kernels.extra_weight_bits: 0 to 4 bit
software.kernels.access.OPERATOR: 0 to 64 B
software.fusion.attention: true, false
software.fusion.residual: true, false
software.fusion.activation: true, false
software.fusion.rope: true, false
software.fusion.loss: true, false
software.fusion.cast: true, false
software.fusion.accumulation: true, false
software.fusion.glue: 0 to 40
software.fusion.routing: true, false
software.overlap.tensor: true, false
software.overlap.context: true, false
software.overlap.expert: true, false
software.overlap.pipeline: true, false
software.overlap.data: true, false
software.overlap.chunks: 1 to 1024
software.overlap.core_share: 0 to 0.6
software.collectives.ll.payload: 0 to 1
software.collectives.ll.hop_factor: 0.5 to 10
software.collectives.ll.start: 0 to 30 us
software.collectives.ll128.payload: 0 to 1
software.collectives.ll128.hop_factor: 0.5 to 10
software.collectives.ll128.start: 0 to 30 us
software.collectives.simple.payload: 0.1 to 1
software.collectives.simple.hop_factor: 0.5 to 10
software.collectives.simple.start: 0 to 30 us
software.collectives.tree: true, false
software.collectives.in_switch: true, false
software.collectives.hierarchical: true, false
software.collectives.deduplicate: true, false
software.collectives.tree_efficiency: 0.3 to 1
software.collectives.exchange_efficiency: 0.3 to 1.2
software.collectives.in_switch_start: 0 to 80 us
software.collectives.exchange_start: 0 to 30 us
software.collectives.one_shot.limit: 0 to 1e+06 MiB
software.collectives.one_shot.start: 0 to 20 us
software.collectives.one_shot.efficiency: 0.2 to 1
software.order: text
software.gradient_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4
software.reduction_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4
software.reserved: 0 to 1000 GiB
software.offload: 0 to 10000 GiB
software.dropout: true, false
software.zero_bubble: true, false
software.fail_slow.rate: 0 to 0.002
software.fail_slow.loss: 0 to 0.3
software.jitter: 0 to 0.06
model.name: text
model.source: text
model.note: text
model.architecture: decoder, encoder, encoder-decoder
model.layers: 1 to 10000; required
model.encoder_layers: 0 to 10000
model.hidden: 1 to 1e+07; required
model.heads: 1 to 100000; required
model.kv_heads: 0 to 100000
model.head_dim: 0 to 100000
model.ffn: 0 to 1e+07
model.vocab: 1 to 1e+08; required
model.embedding_width: 0 to 1e+07
model.mlp: swiglu, gelu
model.norm: rmsnorm, layernorm
model.tied_embeddings: true, false
model.rope: true, false
model.positions: 0 to 1e+08
model.context: 0 to 1e+09
model.patch_features: 0 to 1e+07
model.head_transform: true, false
model.bias: true, false
model.qk_norm: true, false
model.post_norms: true, false
model.parallel_block: true, false
model.attention_gate: true, false
model.window: 0 to 1e+09
model.chunked_window: true, false
model.mixers: text
model.feed_forwards: text
model.experts: 0 to 1e+06
model.top_k: 0 to 1e+06
model.expert_ffn: 0 to 1e+07
model.shared_experts: 0 to 1000
model.shared_ffn: 0 to 1e+07
model.dense_layers: 0 to 10000
model.latent.q_rank: 0 to 1e+07
model.latent.kv_rank: 0 to 1e+07
model.latent.nope_dim: 1 to 1e+07
model.latent.rope_dim: 0 to 1e+07
model.latent.v_dim: 1 to 1e+07
model.recurrent.heads: 0 to 1e+07
model.recurrent.head_dim: 1 to 1e+07
model.recurrent.state: 1 to 1e+07
model.recurrent.groups: 1 to 1e+07
model.recurrent.conv: 1 to 1024
model.recurrent.gates: 0 to 16
model.weight_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
model.only_experts_quantised: true, false
job.kind: train, infer, serve
job.batch: 1 to 1e+08, or auto
job.dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
job.weight_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
job.kv_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
job.head_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
job.sparse: true, false
job.routing: uniform, balanced
job.expert_imbalance: 1 to 1000
job.seq_len: 1 to 1e+08
job.tokens: 0 to 1e+18
job.dropout: true, false, auto
job.lora_rank: 0 to 65536
job.frozen_layers: 0 to 10000
job.checkpoint_interval: 0 to 1e+06 min
job.input_len: 1 to 1e+08
job.output_len: 1 to 1e+08
job.max_batch_tokens: 1 to 1e+08
job.load: closed-loop, poisson, offline, trace, auto
job.rate: 0 to 1e+08
job.requests: 1 to 2e+06, or auto
job.trace: text
job.length_spread: 0 to 3
job.seed: 0 to 1e+15
job.prefix_len: 0 to 1e+08
job.prefix_hits: 0 to 1
job.target.ttft: 0 to 1e+07 ms
job.target.tpot: 0 to 1e+07 ms
job.target.percentile: 1 to 100
job.draft.tokens: 0 to 64
job.draft.acceptance: 0 to 1
job.draft.layers: 1 to 10000
job.prefill.chips: 0 to 1e+07
job.prefill.tp: 1 to 100000, or auto
job.prefill.pp: 1 to 10000, or auto
job.prefill.ep: 1 to 1e+06, or auto
plan.tp: 1 to 100000, or auto
plan.cp: 1 to 100000, or auto
plan.pp: 1 to 10000, or auto
plan.vpp: 1 to 10000, or auto
plan.dp: 1 to 1e+07, or auto
plan.ep: 1 to 1e+06, or auto
plan.expert_tp: 1 to 100000, or auto
plan.micro_batch: 1 to 1e+08, or auto
plan.zero: 0 to 3, or auto
plan.fsdp_shard: 1 to 1e+07, or auto
plan.sequence_parallel: true, false, auto
plan.recompute: none, selective, full, auto
plan.schedule: 1f1b, interleaved, gpipe, zero-bubble, auto
plan.order: text
plan.layers: text
published.flops_per_chip: 0 to 1e+09 TFLOP/s
published.convention: causal, palm
published.machine: text
published.source: text
graph.repeat: 1 to 1e+06
graph.tokens: 1 to 1e+15
graph.operators: a list of named parts
graph.operators.NAME.op: text; required
graph.operators.NAME.after: text
graph.operators.NAME.dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
graph.operators.NAME.batch: 1 to 1e+09
graph.operators.NAME.m: 0 to 1e+09
graph.operators.NAME.n: 0 to 1e+09
graph.operators.NAME.k: 0 to 1e+09
graph.operators.NAME.weight_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
graph.operators.NAME.weights: true, false
graph.operators.NAME.heads: 0 to 1e+06
graph.operators.NAME.kv_heads: 0 to 1e+06
graph.operators.NAME.head_dim: 1 to 100000
graph.operators.NAME.q_len: 0 to 1e+09
graph.operators.NAME.kv_len: 0 to 1e+09
graph.operators.NAME.window: 0 to 1e+09
graph.operators.NAME.causal: true, false
graph.operators.NAME.rows: 0 to 1e+09
graph.operators.NAME.cols: 0 to 1e+09
graph.operators.NAME.size: 0 to 1e+09 MiB
graph.operators.NAME.ranks: 0 to 1e+07
graph.operators.NAME.stride: 1 to 1e+07
kernel gemm timer: kernel, graph, stream, eager
kernel gemm dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel gemm m: 1 to 1e+09; required
kernel gemm n: 1 to 1e+09; required
kernel gemm k: 1 to 1e+09; required
kernel gemm batch: 1 to 1e+09
kernel gemm input_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel gemm weight_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel gemm weight_copies: 0 to 1e+09
kernel gemm sparse: true, false
kernel attention timer: kernel, graph, stream, eager
kernel attention dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel attention phase: prefill, decode, backward, auto
kernel attention batch: 1 to 1e+09
kernel attention q_len: 1 to 1e+09, or auto
kernel attention kv_len: 1 to 1e+09, or auto
kernel attention heads: 1 to 1e+06; required
kernel attention kv_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel attention warm: true, false
kernel attention kv_heads: 1 to 1e+06, or auto
kernel attention head_dim: 1 to 100000
kernel attention window: 0 to 1e+09
kernel attention causal: true, false
kernel attention fused: true, false
kernel mla timer: kernel, graph, stream, eager
kernel mla dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel mla phase: prefill, decode, backward, auto
kernel mla batch: 1 to 1e+09
kernel mla q_len: 1 to 1e+09, or auto
kernel mla kv_len: 1 to 1e+09, or auto
kernel mla heads: 1 to 1e+06; required
kernel mla kv_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel mla warm: true, false
kernel mla kv_lora_rank: 1 to 100000
kernel mla qk_nope_head_dim: 1 to 100000
kernel mla qk_rope_head_dim: 0 to 100000
kernel mla v_head_dim: 1 to 100000
kernel moe timer: kernel, graph, stream, eager
kernel moe dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel moe tokens: 1 to 1e+09; required
kernel moe hidden: 1 to 1e+09; required
kernel moe expert_ffn: 1 to 1e+09; required
kernel moe experts: 1 to 100000; required
kernel moe top_k: 1 to 1000; required
kernel moe tp: 1 to 100000
kernel moe ep: 1 to 100000
kernel moe routing: balanced, uniform, power_law_1.01
kernel moe weight_dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel moe warm: true, false
kernel vector timer: kernel, graph, stream, eager
kernel vector dtype: fp32, tf32, bf16, fp16, fp8, int8, fp4, int4, auto
kernel vector op: add, gelu, swiglu, rope, rmsnorm, add_rmsnorm, layernorm, softmax, dropout,
  copy, cast, reduce, cross_entropy, scan, adam; required
kernel vector rows: 1 to 1e+12; required
kernel vector cols: 1 to 1e+12; required
kernel vector warm: true, false
kernel collective timer: kernel, graph, stream, eager
kernel collective op: all_reduce, all_gather, reduce_scatter, all_to_all, broadcast, send_recv;
  required
kernel collective bytes: 1 to 1e+15; required
kernel collective ranks: 1 to 1e+07, or auto
kernel collective stride: 1 to 1e+07
