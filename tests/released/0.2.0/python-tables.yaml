# Recorded from release 0.2.0 by tests/python/test_released.py.
- cases: scale
  have:
    attrs: bend
    columns: efficiency replanned speedup
- cases: study sweep
  have:
    attrs: description keys note objectives require sampled show size
- cases: sweep
  have:
    attrs: feasible published resumed study warnings
- cases: validate
  have:
    attrs: groups judged_not_to_fit rows unpredicted
    columns: assumed chip error grade job measured note predicted roofline software source
- cases: scale search study sweep validate
  have:
    attrs: kind
- cases: scale search study sweep
  have:
    attrs: name
- cases: search
  have:
    attrs: oversized plans_considered plans_simulated rejected unworkable
- cases: studies
  have:
    columns: about runs
- cases: points runs scale search study sweep
  have:
    columns: area_mm2 break_even_use chip_cost_usd chip_energy_share chip_power_w chip_price_usd
      compute_bound_share cost_usd energy_j flops_per_chip_palm goodput host_energy_share
      io_bandwidth joules_per_token marketed_flops memory_bandwidth memory_bound_share memory_capacity_bytes
      memory_state_bytes memory_total_bytes memory_weights_bytes mfu mfu_palm model_flops
      operand_reuse own_usd_per_hour peak_flops performance_density plan.cp plan.dp plan.ep
      plan.expert_tp plan.fsdp_shard plan.micro_batch plan.order plan.pp plan.recompute plan.schedule
      plan.sequence_parallel plan.tp plan.vpp plan.zero power_limit_w product_flop_share product_time_share
      rack_power_w reason rent_usd_per_hour tpp usd_per_million_tokens useful_tokens_per_s
- cases: operators ops points runs scale search study sweep
  have:
    columns: bound
- cases: network operators ops
  have:
    columns: bytes
- cases: points runs study
  have:
    columns: cache_occupancy chip_hours fidelity label marketed_chip_hours max_requests_per_s
      run_cost_usd run_time_s study tpot_p50_s tpot_p90_s tpot_p99_s ttft_p50_s ttft_p90_s
      ttft_p99_s version
- cases: points runs study sweep
  have:
    columns: cache_tokens decode_mfu feasible machine pareto point workload
- cases: gap
  have:
    columns: cause
- cases: points runs scale search study sweep validate
  have:
    columns: chips fits
- cases: curve
  have:
    columns: clients
- cases: operators ops
  have:
    columns: count cycles flops intensity limited_by phase
- cases: points runs studies study
  have:
    columns: created
- cases: presets
  have:
    columns: description
- cases: timeline
  have:
    columns: duration_s group start_s track
- cases: gap points runs scale search study sweep
  have:
    columns: flops_per_chip
- cases: sensitivity
  have:
    columns: gain key resource
- cases: scale search
  have:
    columns: gap
- cases: points runs studies study validate
  have:
    columns: id
- cases: points study sweep
  have:
    columns: job.batch
- cases: runs
  have:
    columns: job.kind job.requests
- cases: points presets runs studies study
  have:
    columns: kind
- cases: factors operators ops presets studies timeline
  have:
    columns: name
- cases: curve points runs scale search study sweep
  have:
    columns: power_w tokens_per_s tokens_per_s_per_chip tpot_s ttft_s
- cases: factors
  have:
    columns: ratio
- cases: curve points runs study
  have:
    columns: requests_per_s
- cases: operators
  have:
    columns: run
- cases: network
  have:
    columns: tier utilisation
- cases: gap operators ops points runs scale search study sweep
  have:
    columns: time_s
- cases: curve points runs study sweep
  have:
    columns: tokens_per_s_per_user
