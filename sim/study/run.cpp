#include "study/run.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "schedule/inference.hpp"
#include "schedule/training.hpp"
#include "study/planner.hpp"
#include "study/remedy.hpp"
#include "study/sensitivity.hpp"
#include "study/serve.hpp"
#include "study/warnings.hpp"
#include "workload/custom_block.hpp"

namespace ridgesim {
namespace {

Account account_of(const Cost& cost, const Simulator& simulator) {
  Account account{cost.time(),
                  cost.needed / cost.time(),
                  ladder_of(cost, simulator.machine().chip, simulator.precision().compute),
                  {}};
  for (const Bound bound : all<Bound>())
    account.time_by_bound[bound] = cost.bounds[bound] / cost.bounds.sum();
  return account;
}

/// A checkpoint holds each trained parameter's weight, master weight and two moments.
Bytes checkpoint_size(const Plan& plan, const BlockLayout& layout, const TimedBlocks& timed) {
  constexpr Bytes per_parameter{14};
  double parameters = 0;
  for (std::size_t kind = 0; kind < layout.kinds.size(); ++kind) {
    const Block& block = timed.blocks[kind];
    parameters += layout.counts[kind] * (block.dense.trainable * real(plan.tp) +
                                         block.experts.trainable * real(plan.ep * plan.expert_tp));
  }
  return parameters * per_parameter;
}

Cost train(Simulator& simulator, const BlockLayout& layout, Observer observer, Result& result) {
  const Plan& plan = result.plan;
  const Job& job = simulator.job();
  const TimedBlocks timed = time_blocks(simulator, plan, layout, observer);
  const Cost cost = simulate_step(simulator, plan, layout, timed, observer);
  const StepMemory memory = step_memory(simulator, plan, layout, timed);
  result.memory = memory.chip;
  if (memory.offloaded.positive()) {
    result.warnings.push_back(
        pretty(memory.offloaded) +
        " of layer inputs on each chip go to the host's memory; their transfer is taken as hidden");
  }
  const double tokens = real(simulator.batch()) * real(job.seq_len);
  result.tokens_per_s = tokens / cost.time().value;
  const Goodput goodput = goodput_of(simulator.machine(), checkpoint_size(plan, layout, timed),
                                     job.checkpoint_interval, cost.time());
  result.goodput = goodput;
  constexpr double hopeless = 1e-4;
  if (job.tokens > 0 && goodput.share < hopeless) {
    result.warnings.emplace_back(
        "the run would never finish: it nearly always fails before its next checkpoint");
  } else if (job.tokens > 0) {
    const double steps = std::ceil(job.tokens / tokens);
    const Seconds time = steps * cost.time() / goodput.share;
    result.whole_run = {steps, time, time / Seconds{3600} * real(result.chips)};
  }
  return cost;
}

Cost infer(Simulator& simulator, const BlockLayout& layout, Observer observer, Result& result) {
  const Job& job = simulator.job();
  const BatchCost batch = simulate_batch(simulator, result.plan, layout, observer);
  result.memory = batch_footprint(simulator, result.plan, layout,
                                  real(ceil_div(simulator.batch(), result.plan.dp)));
  result.prefill = account_of(batch.prefill, simulator);
  if (const Bytes cache = result.memory[MemoryKind::kv_cache]; cache.positive()) {
    const double tokens =
        real(ceil_div(simulator.batch(), result.plan.dp)) * real(job.input_len + job.output_len);
    result.cache_tokens =
        std::floor(std::max(0.0, tokens * (1 + (result.capacity - result.memory.sum()) / cache)));
  }
  result.ttft = batch.prefill.time();
  if (job.output_len > 1) {
    result.decode = account_of(batch.decode, simulator);
    result.tpot = batch.decode.time() / real(job.output_len - 1);
  }
  Cost cost = batch.prefill;
  cost.add(batch.decode);
  const bool generates = simulator.model().architecture != Architecture::encoder;
  result.tokens_per_s = real(simulator.batch()) * real(generates ? job.output_len : job.input_len) /
                        cost.time().value;
  return cost;
}

Cost serve_load(Simulator& simulator, const RunOptions& options, Result& result) {
  const ServingCost phases = serve(simulator, options, result);
  result.prefill = account_of(phases.prefill, simulator);
  if (phases.decode.time().positive()) result.decode = account_of(phases.decode, simulator);
  Cost cost = phases.prefill;
  cost.add(phases.decode);
  cost.charge(Cause::idle, Bound::latency, std::max(Seconds{}, phases.time - cost.time()));
  return cost;
}

Cost run_graph(Simulator& simulator, const CustomGraph& graph, Observer observer, Result& result) {
  const Machine& machine = simulator.machine();
  for (const GraphOperator& op : graph.operators) {
    if (op.dtype) require_dtype(machine.chip, *op.dtype, "graph.operators." + op.name + ".dtype");
  }
  const CustomBlock block = build_custom_block(graph, simulator.precision(), machine.chips);
  const bool captured = machine.software.launch.capture != GraphCapture::none;
  Cost cost;
  cost.add(simulator.run(block.graph, captured,
                         {observer, Phase::forward, real(graph.repeat), result.workload}),
           real(graph.repeat));
  if (!cost.time().positive())
    throw InputError("graph.operators",
                     "has only collectives, and one chip to run them; raise chips");
  result.custom_graph = true;
  result.memory = block.memory;
  result.memory[MemoryKind::reserved] = simulator.reserved();
  result.tokens_per_s = graph.tokens / cost.time().value;
  return cost;
}

Cost run_job(Simulator& simulator, const Workload& workload, const RunOptions& options,
             Result& result) {
  const Observer observer{options.operators ? &result.ops : nullptr, options.trace};
  if (workload.graph.given()) return run_graph(simulator, workload.graph, observer, result);
  if (result.job.kind == JobKind::serve) return serve_load(simulator, options, result);
  const BlockLayout layout = layout_blocks(workload.model, result.job, result.plan);
  return result.job.kind == JobKind::train ? train(simulator, layout, observer, result)
                                           : infer(simulator, layout, observer, result);
}

std::vector<TierUse> tier_use(const Machine& machine, const Cost& cost) {
  std::vector<TierUse> use;
  for (std::size_t tier = 0; tier < machine.network.size(); ++tier) {
    use.push_back({machine.network[tier].name, cost.traffic[tier],
                   utilisation(machine.network, tier, cost.traffic[tier], cost.time())});
  }
  return use;
}

Plan plan_for(const Scenario& scenario, Simulator& simulator, Fidelity fidelity) {
  if (scenario.workload.graph.given()) return single_chip_plan();
  if (fidelity == Fidelity::fast) return choose_plan(simulator, scenario.workload.plan);
  Simulator quick(scenario.machine, scenario.workload, Fidelity::fast);
  return choose_plan(quick, scenario.workload.plan);
}

}  // namespace

Result simulate(const Scenario& scenario, const RunOptions& options) {
  const auto& [machine, workload] = scenario;
  Simulator simulator(machine, workload, options.fidelity);
  Result result;
  result.machine = machine.name;
  result.workload = workload.name;
  result.chips = machine.chips;
  result.fidelity = options.fidelity;
  result.job = simulator.job();
  result.precision = simulator.precision();
  result.plan = plan_for(scenario, simulator, options.fidelity);
  result.capacity = memory_capacity(machine.chip);
  result.roofline = roofline_of(machine.chip, result.precision.compute);
  result.economics = economics_of(machine);
  result.warnings = warnings_for(scenario, result);

  const Cost cost = run_job(simulator, workload, options, result);
  static_cast<Account&>(result) = account_of(cost, simulator);
  result.palm_flops_per_chip = cost.unmasked / cost.time();
  result.network = tier_use(machine, cost);
  result.energy = energy_of(machine, cost);
  if (cost.needed.positive()) {
    result.product_flop_share = cost.needed / (cost.needed + cost.vector_flops);
    result.product_time_share = cost.product_time / (cost.product_time + cost.vector_time);
  }
  std::stable_sort(result.ops.begin(), result.ops.end(),
                   [](const OpCost& a, const OpCost& b) { return a.total() > b.total(); });
  if (options.remedies && !result.fits() && !result.custom_graph)
    result.remedies = find_remedies(scenario, result);
  if (options.sensitivity && result.fits()) result.sensitivity = sensitivity_of(scenario, result);
  return result;
}

}  // namespace ridgesim
