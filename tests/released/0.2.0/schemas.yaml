# Recorded from release 0.2.0 by tests/python/test_released.py.
- cases: study
  have:
    .: cases machine machines maximize minimize note require samples seed set show sweep workload
      workloads
    .cases: machine machines name set sweep workload workloads
    .published: case label metric name over value
- cases: machine
  have:
    .: chip chips facility network reliability software
    .chip: caches clock cores datasheet driver_factor evidence extends family kernel_latency
      memory merge_latency name overlap_loss power price silicon software
    .chip.caches: bandwidth capacity energy latency name retention slices
    .chip.cores: accumulators attention bytes_in_flight cluster count port row_sync sram tensor_units
      tile_overhead vector_units
    .chip.cores.attention: balanced decode_overhead decode_setup latent_stream_duty ops_per_score
      overlap_loss setup tile_overhead
    .chip.cores.sram: bandwidth capacity
    .chip.cores.tensor_units: asynchronous cols count dataflow double_buffered duty group
      kind latency macs_per_cell macs_per_cycle narrow_duty rows sparsity tile
    .chip.cores.tensor_units.macs_per_cell: bf16 fp16 fp32 fp4 fp8 int4 int8 tf32
    .chip.cores.tensor_units.macs_per_cycle: bf16 fp16 fp32 fp4 fp8 int4 int8 tf32
    .chip.cores.tensor_units.tile: k m n
    .chip.cores.vector_units: clock_ratio duty lanes special_lanes threads
    .chip.datasheet: area_mm2 bandwidth bf16 deviation fp16 fp32 fp4 fp8 int4 int8 rent_usd_per_hour
      source tf32
    .chip.memory: efficiency energy kind latency panel_efficiency refresh stack stacks turnaround
      usd_per_gb
    .chip.memory.refresh: interval stall
    .chip.memory.stack: capacity channels interface_mm2 pin_rate width
    .chip.power: limit narrowing reference_clock reference_switching_energy sram_energy static
      tensor_energy vector_energy voltage_floor window
    .chip.power.static: base core stack
    .chip.price: markup rent_markup
    .chip.silicon: control_transistors datapath_factor dies enabled_share package_usd_per_mm2
      process registers sram_factor uncore_share
    .chip.silicon.process: defects_per_cm2 kind serdes_mm2 sram_mm2_per_mib switching_energy
      transistors_per_mm2 wafer_usd
    .chip.software: infer train
    .facility: host_share idle_reserve lifetime pue purchase_usd rack_chips rent_usd_per_hour
      upkeep_share usd_per_kwh
    .network: degraded_link link name nics_per_node optical_cube oversubscription rails shape
      size topology wraparound
    .network.link: bandwidth chunk_overhead count efficiency kind latency pair_loss power
      reduction_efficiency setup
    .reliability: chip_mtbf chip_storage_bandwidth restart slow_chip storage_bandwidth
    .software: batching collectives dropout extends fail_slow fusion gradient_dtype host jitter
      kernels launch name offload order overlap reduction_dtype reserved zero_bubble
    .software.batching: admission cache_share chunked_prefill max_sequences page_tokens
    .software.collectives: deduplicate exchange_efficiency exchange_start hierarchical in_switch
      in_switch_start ll ll128 one_shot simple tree tree_efficiency
    .software.collectives.ll: hop_factor payload start
    .software.collectives.ll128: hop_factor payload start
    .software.collectives.one_shot: efficiency limit start
    .software.collectives.simple: hop_factor payload start
    .software.fail_slow: loss rate
    .software.fusion: accumulation activation attention cast glue loss residual rope routing
    .software.host: overlapped sequence step
    .software.kernels: access attention_duty dequantise_ops extra_weight_bits grouped_duty
      grouped_setup legacy_attention_duty product_duty stream_duty
    .software.kernels.access: adam add add_rmsnorm cast copy cross_entropy dropout gelu layernorm
      reduce rmsnorm rope scan softmax swiglu
    .software.launch: capture dispatch expert_dispatch extra_dispatch graph_gap stream_gap
    .software.launch.extra_dispatch: gelu layernorm softmax
    .software.overlap: chunks context core_share data expert pipeline tensor
    extends: a100-pcie-40gb a100-sxm-40gb a100-sxm-80gb a40 ada alveo-u280 ampere ampere-graphics
      apple-m2-ultra apple-m4-ane b200 b300 blackwell cdna cdna2 cdna3 colossus cuda dgx-a100
      dgx-b200 dgx-h100 dgx-h200 fastertransformer fleet gaudi2 gb200 gb200-nvl72 gb300 gb300-nvl72
      groq-lpu h100-sxm h100-sxm-96gb-500w h200-sxm h800 hexagon-v75 hopper ideal inferentia2
      jetson-agx-orin-64gb l4 l40s llama.cpp llama3-cluster megatron megatron-2022 mi210 mi300x
      mi300x-node mi355x nccl neuron neuroncore nvidia rainier rccl rtx-4090 sglang torch
      torch-compile tpu tpu-v4 tpu-v4-superpod tpu-v5e tpu-v5e-pod tpu-v5p tpu-v5p-pod tpu-v6e
      tpu-v6e-pod trainium1 trainium2 trn2-ultraserver trtllm vllm vllm-2024 xeon-8480 xla
- cases: machine study workload
  have:
    .: description name
- cases: machine workload
  have:
    .: extends
- cases: workload
  have:
    .: graph job model plan
    .graph: operators repeat tokens
    .graph.operators: after batch causal cols dtype head_dim heads k kv_heads kv_len m n name
      op q_len ranks rows size stride weight_dtype weights window
    .job: batch checkpoint_interval draft dropout dtype expert_imbalance frozen_layers head_dtype
      input_len kind kv_dtype length_spread load lora_rank max_batch_tokens output_len prefill
      prefix_hits prefix_len rate requests routing seed seq_len sparse target tokens trace
      weight_dtype
    .job.draft: acceptance layers tokens
    .job.prefill: chips ep pp tp
    .job.target: percentile tpot ttft
    .model: architecture attention_gate bias chunked_window context dense_layers embedding_width
      encoder_layers expert_ffn experts extends feed_forwards ffn head_dim head_transform
      heads hidden kv_heads latent layers mixers mlp name norm note only_experts_quantised
      parallel_block patch_features positions post_norms qk_norm recurrent rope shared_experts
      shared_ffn source tied_embeddings top_k vocab weight_dtype window
    .model.latent: kv_rank nope_dim q_rank rope_dim v_dim
    .model.recurrent: conv gates groups head_dim heads state
    .plan: cp dp ep expert_tp fsdp_shard layers micro_batch order pp recompute schedule sequence_parallel
      tp vpp zero
    .published: convention flops_per_chip machine
    extends: bert-large deepseek-v3 gpt-3-175b gpt-3-175b-pretrain gpt-oss-120b gpt-oss-20b
      llama-2-13b llama-2-70b llama-2-7b llama-3.1-405b llama-3.1-405b-pretrain llama-3.1-70b
      llama-3.1-70b-chat llama-3.1-70b-qlora llama-3.1-70b-serve llama-3.1-8b llama-3.2-1b
      llama-3.2-3b llama-3.3-70b mistral-7b mixtral-8x22b mixtral-8x7b moe-1.8t parallel-layer
      qwen3-235b-a22b qwen3-30b-a3b qwen3-32b qwen3-8b
- cases: study workload
  have:
    .: published
    .published: source
