# Recorded from release 0.2.0 by tests/python/test_released.py.
- cases: compare
  have:
    .: a:map b:map factors:list ratio:map
    .a: area_mm2 bound:text break_even_use cache_tokens chip_cost_usd chip_energy_share chip_power_w
      chip_price_usd chips compute_bound_share cost_usd decode_mfu energy_j fits:bool flops_per_chip
      flops_per_chip_palm host_energy_share io_bandwidth joules_per_token machine:text marketed_flops
      memory_bandwidth memory_bound_share memory_capacity_bytes memory_state_bytes memory_total_bytes
      memory_weights_bytes mfu mfu_palm model_flops operand_reuse own_usd_per_hour peak_flops
      performance_density plan:map power_limit_w power_w product_flop_share product_time_share
      rack_power_w rent_usd_per_hour time_s tokens_per_s tokens_per_s_per_chip tokens_per_s_per_user
      tpot_s tpp trust:text ttft_s usd_per_million_tokens useful_tokens_per_s workload:text
    .a.plan: cp dp ep expert_tp fsdp_shard micro_batch order:text pp recompute:text schedule:text
      sequence_parallel:bool tp vpp zero
    .b: area_mm2 bound:text break_even_use cache_tokens chip_cost_usd chip_energy_share chip_power_w
      chip_price_usd chips compute_bound_share cost_usd decode_mfu energy_j fits:bool flops_per_chip
      flops_per_chip_palm host_energy_share io_bandwidth joules_per_token machine:text marketed_flops
      memory_bandwidth memory_bound_share memory_capacity_bytes memory_state_bytes memory_total_bytes
      memory_weights_bytes mfu mfu_palm model_flops operand_reuse own_usd_per_hour peak_flops
      performance_density plan:map power_limit_w power_w product_flop_share product_time_share
      rack_power_w rent_usd_per_hour time_s tokens_per_s tokens_per_s_per_chip tokens_per_s_per_user
      tpot_s tpp trust:text ttft_s usd_per_million_tokens useful_tokens_per_s workload:text
    .b.plan: cp dp ep expert_tp fsdp_shard micro_batch order:text pp recompute:text schedule:text
      sequence_parallel:bool tp vpp zero
    .factors[]: name:text ratio
    .ratio: per_chip per_dollar per_watt total
- cases: show-model
  have:
    .: active_parameters kv_bytes_per_token layers model:text parameters state_bytes_per_sequence
- cases: collective
  have:
    .: algorithm:text bus_bandwidth latency_s protocol:text
- cases: graph infer pools published repeat serve show-system too-large train
  have:
    .: area_mm2 chip_cost_usd chip_price_usd chips export_control:map memory_bandwidth power_limit_w
      rack_power_w rent_usd_per_hour silicon:map
    .export_control: class_2023:text controlled_2022:bool io_bandwidth performance_density
      reviewable_2026:bool tpp
    .silicon: area_mm2:map dies dies_usd memory_usd package_usd yield
    .silicon.area_mm2: cache control links memory_interface sram tensor uncore vector
- cases: graph infer pools published repeat serve too-large train
  have:
    .: batch break_even_use chip_energy_share chip_power_w compute_bound_share cost_usd dtype:text
      energy:map energy_j fidelity:text fits:bool flops_per_chip flops_per_chip_palm gap:list
      host_energy_share io_bandwidth joules_per_token marketed_flops memory_bound_share memory_bytes:map
      memory_capacity_bytes memory_state_bytes memory_total_bytes memory_weights_bytes mfu
      mfu_palm model_flops operand_reuse ops:list own_usd_per_hour peak_flops performance_density
      plan:map power_w product_flop_share product_time_share roofline:map sensitivity:list
      time_by_bound:map tokens_per_s tokens_per_s_per_chip tpp trust:map usd_per_million_tokens
      useful_tokens_per_s workload:text
    .energy: cache dram facility host idle_reserve network sram static tensor vector
    .gap[]: cause:text flops_per_chip time_s
    .memory_bytes: activations gradients kv_cache optimizer reserved total weights workspace
    .ops[]: bound:text bytes count cycles flops intensity limited_by:text name:text phase:text
      time_s
    .plan: cp dp ep expert_tp fsdp_shard micro_batch order:text pp recompute:text schedule:text
      sequence_parallel:bool tp vpp zero
    .roofline: bandwidth:map peak_flops ridge vector_flops
    .roofline.bandwidth: l2 memory sram
    .time_by_bound: compute latency memory network
    .trust: error text:text validated:bool
- cases: show-software
  have:
    .: batching.admission:text batching.cache_share batching.chunked_prefill:bool batching.max_sequences
      batching.page_tokens collectives.deduplicate:bool collectives.exchange_efficiency collectives.exchange_start:text
      collectives.hierarchical:bool collectives.in_switch:bool collectives.in_switch_start:text
      collectives.ll.hop_factor collectives.ll.payload collectives.ll.start:text collectives.ll128.hop_factor
      collectives.ll128.payload collectives.ll128.start:text collectives.one_shot.efficiency
      collectives.one_shot.limit:text collectives.one_shot.start:text collectives.simple.hop_factor
      collectives.simple.payload collectives.simple.start:text collectives.tree:bool collectives.tree_efficiency
      dropout:bool fail_slow.loss fail_slow.rate fusion.accumulation:bool fusion.activation:bool
      fusion.attention:bool fusion.cast:bool fusion.glue fusion.loss:bool fusion.residual:bool
      fusion.rope:bool fusion.routing:bool gradient_dtype:text host.overlapped:bool host.sequence:text
      host.step:text jitter kernels.access.adam:text kernels.access.add:text kernels.access.add_rmsnorm:text
      kernels.access.cast:text kernels.access.copy:text kernels.access.cross_entropy:text
      kernels.access.dropout:text kernels.access.gelu:text kernels.access.layernorm:text kernels.access.reduce:text
      kernels.access.rmsnorm:text kernels.access.rope:text kernels.access.scan:text kernels.access.softmax:text
      kernels.access.swiglu:text kernels.attention_duty kernels.dequantise_ops kernels.extra_weight_bits:text
      kernels.grouped_duty kernels.grouped_setup:text kernels.legacy_attention_duty kernels.product_duty
      kernels.stream_duty launch.capture:text launch.dispatch:text launch.expert_dispatch:text
      launch.extra_dispatch.gelu:text launch.extra_dispatch.layernorm:text launch.extra_dispatch.softmax:text
      launch.graph_gap:text launch.stream_gap:text offload:text order:text overlap.chunks
      overlap.context:bool overlap.core_share overlap.data:bool overlap.expert:bool overlap.pipeline:bool
      overlap.tensor:bool reduction_dtype:text reserved:text zero_bubble:bool
- cases: scale
  have:
    .: bend:map
    .bend: cause:text chips share_after share_before
    .points[]: efficiency replanned:bool speedup
    .points[].settings: chips
- cases: attention collective detailed gemm graph infer mla moe pools published repeat serve
    too-large train vector
  have:
    .: bound:text machine:text time_s
- cases: attention collective detailed gemm mla moe vector
  have:
    .: bytes cycles flops limited_by:text overhead_s tensor_cycles
- cases: pools serve
  have:
    .: cache_occupancy overloaded:bool requests_per_s serving:map tpot_p50_s tpot_p90_s tpot_p99_s
      ttft_p50_s ttft_p90_s ttft_p99_s
    .serving: cache_occupancy curve:list latency_s:map load:text mean_batch mean_in_system
      mean_stay_s mean_waiting overloaded:bool peak_cache_occupancy preemptions requests tokens:map
      tpot_s:map ttft_s:map
    .serving.latency_s: mean p50 p90 p99
    .serving.tokens: evicted output prefix prompt
    .serving.tpot_s: mean p50 p90 p99
    .serving.ttft_s: mean p50 p90 p99
- cases: infer pools serve too-large
  have:
    .: cache_tokens decode_mfu phases:map tokens_per_s_per_user tpot_s ttft_s
    .phases: decode:map prefill:map
    .phases.decode: flops_per_chip gap:list time_by_bound:map time_s
    .phases.decode.gap[]: cause:text flops_per_chip time_s
    .phases.decode.time_by_bound: compute latency memory network
    .phases.prefill: flops_per_chip gap:list time_by_bound:map time_s
    .phases.prefill.gap[]: cause:text flops_per_chip time_s
    .phases.prefill.time_by_bound: compute latency memory network
- cases: show-system
  have:
    .: chip:text evidence:text marketed_flops:map memory_capacity peak_flops:map static_power_w
    .marketed_flops: bf16 fp16 fp32 fp8 int8 tf32
    .network[]: bandwidth_per_chip name:text oversubscription size topology:text
    .peak_flops: bf16 fp16 fp32 fp8 int8 tf32
- cases: published repeat train
  have:
    .: chip_hours goodput marketed_chip_hours reliability:map run_cost_usd run_time_s
    .reliability: checkpoint_interval_s checkpoint_time_s flops_per_chip time_between_failures_s
- cases: list
  have:
    .: chips:list jobs:list links:list memories:list models:list processes:list software:list
      studies:list systems:list
    .chips[]: description:text name:text
    .jobs[]: description:text name:text
    .links[]: description:text name:text
    .memories[]: description:text name:text
    .models[]: description:text name:text
    .processes[]: description:text name:text
    .software[]: description:text name:text
    .studies[]: description:text name:text
    .systems[]: description:text name:text
- cases: infeasible show-graph show-model show-system study sweep
  have:
    .: description:text
- cases: dry-run
  have:
    .: estimated_time_s
- cases: infeasible study sweep
  have:
    .: feasible keys:list objectives:list pareto:list published:list require:list resumed
      sampled:bool show:list
    .objectives[]: maximize:bool metric:text
    .points[]: cache_tokens decode_mfu feasible:bool machine:text pareto:bool point tokens_per_s_per_user
      tpot_s ttft_s workload:text
    .points[].settings: job.batch
- cases: calibrate
  have:
    .: fitted:map held_back:map parameters:list yaml:text
    .fitted: after:map before:map
    .fitted.after: bias mean_error median_error p90_error rows
    .fitted.before: bias mean_error median_error p90_error rows
    .held_back: after:map before:map
    .held_back.after: bias mean_error median_error p90_error rows
    .held_back.before: bias mean_error median_error p90_error rows
    .parameters[]: before key:text least most unit:text value
- cases: validate
  have:
    .: groups:list judged_not_to_fit rows unpredicted
    .groups[]: bias by:text grade:text group:text mean_error median_error p90_error rows
- cases: attention detailed gemm mla moe vector
  have:
    .: kernels:list
    .kernels[]: clock_hz cycles_by_resource:map dram_bytes dynamic_energy_j:map limited_by:text
      mapping:map name:text time_s waves
    .kernels[].cycles_by_resource: bytes_in_flight cache core_port dram launch sram tensor_units
      vector_units
    .kernels[].dynamic_energy_j: cache dram sram tensor vector
    .kernels[].mapping: splits steps tile_k tile_m tile_n tiles
- cases: attention collective detailed gemm graph infer mla moe pools published repeat serve
    show-model too-large train validate vector
  have:
    .: kind:text
- cases: export-ladder
  have:
    .: ladder:list
    .ladder[]: cause:text flops_per_chip phase:text position run time_s
- cases: serve
  have:
    .: max_requests_per_s
    .serving: highest_load:map offered_requests_per_s saturation:map
    .serving.curve[]: clients power_w requests_per_s tokens_per_s tokens_per_s_per_chip tokens_per_s_per_user
      tpot_s ttft_s
    .serving.highest_load: clients:any power_w requests_per_s tokens_per_s tokens_per_s_per_chip
      tokens_per_s_per_user tpot_s ttft_s
    .serving.saturation: clients:any power_w requests_per_s tokens_per_s tokens_per_s_per_chip
      tokens_per_s_per_user tpot_s ttft_s
- cases: infeasible show-graph show-model show-software show-system study sweep
  have:
    .: name:text
- cases: collective graph infer pools published repeat serve show-system too-large train
  have:
    .: network:list
- cases: infeasible show-model study sweep
  have:
    .: note:text
- cases: show-graph
  have:
    .: operators repeat weight_bytes
- cases: search
  have:
    .: oversized:list plans_considered plans_simulated rejected:map unworkable:list
    .points[].settings: plan.cp plan.dp plan.ep plan.expert_tp plan.fsdp_shard plan.micro_batch
      plan.order:text plan.pp plan.recompute:text plan.schedule:text plan.sequence_parallel:bool
      plan.vpp plan.zero
    .rejected: memory slower_by_bound
- cases: infeasible scale search study sweep
  have:
    .: points:list
    .points[]: area_mm2 bound:text break_even_use chip_cost_usd chip_energy_share chip_power_w
      chip_price_usd chips compute_bound_share cost_usd energy_j fits:bool flops_per_chip
      flops_per_chip_palm host_energy_share io_bandwidth joules_per_token marketed_flops memory_bandwidth
      memory_bound_share memory_capacity_bytes memory_state_bytes memory_total_bytes memory_weights_bytes
      mfu mfu_palm model_flops operand_reuse own_usd_per_hour peak_flops performance_density
      plan:map power_limit_w power_w product_flop_share product_time_share rack_power_w rent_usd_per_hour
      settings:map time_s tokens_per_s tokens_per_s_per_chip tpp usd_per_million_tokens useful_tokens_per_s
    .points[].plan: cp dp ep expert_tp fsdp_shard micro_batch order:text pp recompute:text
      schedule:text sequence_parallel:bool tp vpp zero
- cases: published
  have:
    .: published:map
    .published: convention:text flops_per_chip source:text
- cases: too-large
  have:
    .: remedies:list
    .remedies[]: memory_total_bytes settings:map
- cases: export runs studies
  have:
    .: runs:list
    .runs[]: created:text id kind:text
- cases: dry-run infeasible study sweep
  have:
    .: size
- cases: sweep
  have:
    .: study
    .points[]: sensitivity:list
    .points[].sensitivity[]: gain key:text resource:text
- cases: infeasible study
  have:
    .: study:any
- cases: compare graph infeasible infer pools published repeat serve study sweep too-large
    train
  have:
    .: warnings:list
- cases: detailed
  have:
    .kernels[]: cache_hit_rate:list core_utilisation:list cycles_by_activity:map stack_utilisation:list
    .kernels[].cache_hit_rate[]: each
    .kernels[].core_utilisation[]: each
    .kernels[].cycles_by_activity: compute idle launch tile_overhead wait_cache wait_dram
    .kernels[].stack_utilisation[]: each
- cases: infeasible sweep
  have:
    .keys[]: each:text
    .require[]: each:text
- cases: collective graph infer pools published repeat serve too-large train
  have:
    .network[]: bytes tier:text utilisation
- cases: study sweep
  have:
    .pareto[]: each
- cases: scale search
  have:
    .points[]: chip_hours gap:list goodput marketed_chip_hours run_cost_usd run_time_s
    .points[].gap[]: cause:text flops_per_chip time_s
- cases: study
  have:
    .points[]: label:text
    .points[].settings: job.dtype:text job.input_len job.output_len software:text
    .published[]: label:text metric:text published published_text:text ratio:bool simulated
      simulated_text:text source:text
    .show[]: each:text
- cases: infeasible
  have:
    .points[]: reason:text
- cases: search study
  have:
    .points[].settings: plan.tp
- cases: studies
  have:
    .runs[]: about:map name:text runs
    .runs[].about: a:map b:map bend:map description:text factors:list keys:list name:text
      note:text objectives:list oversized:list plans_considered plans_simulated points:list
      ratio:map rejected:map require:list sampled:bool show:list size unworkable:list warnings:list
    .runs[].about.bend: cause:text chips share_after share_before
    .runs[].about.factors[]: name:text ratio
    .runs[].about.keys[]: each:text
    .runs[].about.objectives[]: maximize:bool metric:text
    .runs[].about.ratio: per_chip per_dollar per_watt total
    .runs[].about.rejected: memory slower_by_bound
    .runs[].about.require[]: each:text
- cases: export runs
  have:
    .runs[]: area_mm2 bound:text break_even_use cache_occupancy cache_tokens chip_cost_usd
      chip_energy_share chip_hours chip_power_w chip_price_usd chips compute_bound_share cost_usd
      decode_mfu energy_j fidelity:text fits:bool flops_per_chip flops_per_chip_palm goodput
      host_energy_share io_bandwidth joules_per_token label:any machine:text marketed_chip_hours
      marketed_flops max_requests_per_s memory_bandwidth memory_bound_share memory_capacity_bytes
      memory_state_bytes memory_total_bytes memory_weights_bytes mfu mfu_palm model_flops
      operand_reuse own_usd_per_hour pareto:bool peak_flops performance_density plan:map point
      power_limit_w power_w product_flop_share product_time_share rack_power_w reason:text
      rent_usd_per_hour requests_per_s run_cost_usd run_time_s settings:map study time_s tokens_per_s
      tokens_per_s_per_chip tokens_per_s_per_user tpot_p50_s tpot_p90_s tpot_p99_s tpot_s
      tpp ttft_p50_s ttft_p90_s ttft_p99_s ttft_s usd_per_million_tokens useful_tokens_per_s
      version:text workload:text
    .runs[].plan: cp dp ep expert_tp fsdp_shard micro_batch order:text pp recompute:text schedule:text
      sequence_parallel:bool tp vpp zero
    .runs[].settings: chips job.batch job.kind:text job.prefill.chips job.rate job.requests
      job.target.tpot:text job.tokens plan.cp plan.dp plan.ep plan.expert_tp plan.fsdp_shard
      plan.micro_batch plan.order:text plan.pp plan.recompute:text plan.schedule:text plan.sequence_parallel:bool
      plan.tp plan.vpp plan.zero
- cases: graph infer repeat serve train
  have:
    .sensitivity[]: gain key:text resource:text
- cases: pools
  have:
    .serving: highest_load:any offered_requests_per_s:any prefill_plan:map saturation:any
      transfer_s
    .serving.prefill_plan: cp dp ep expert_tp fsdp_shard micro_batch order:text pp recompute:text
      schedule:text sequence_parallel:bool tp vpp zero
- cases: attention calibrate collective compare detailed dry-run export export-ladder gemm
    graph infer list mla moe pools published repeat runs scale search serve show-graph show-model
    show-software show-system studies study sweep train validate vector
  have:
    exit: status=0
- cases: infeasible too-large
  have:
    exit: status=3
