#include "study/run.hpp"

#include <algorithm>

#include "planning/planner.hpp"
#include "planning/stack_rules.hpp"
#include "study/outcome.hpp"
#include "study/pool_split.hpp"
#include "study/remedy.hpp"
#include "study/sensitivity.hpp"
#include "study/warnings.hpp"

namespace ridgesim {
namespace {

/// From the cost of one device to the account of the chip that it is part of. Where the pools have
/// different chips, the peaks are those of the chips that did the work.
Account account_of(Cost cost, const Chip& chip, DType type, bool mixed) {
  cost.needed *= real(devices_in(chip));
  const double speed = mixed && cost.needed.positive()
                           ? cost.needed / cost.causes[Cause::dense] / peak_flops(chip, type)
                           : 1;
  Account account{cost.time(), cost.needed / cost.time(), ladder_of(cost, chip, type, speed), {}};
  for (const Bound bound : all<Bound>())
    account.time_by_bound[bound] = cost.bounds[bound] / cost.bounds.sum();
  return account;
}

Outcome run_job(Simulator& simulator, const Plan& plan, Observer observer,
                const RunOptions& options) {
  switch (simulator.job().kind) {
    case JobKind::train: return training_job(simulator, plan, observer);
    case JobKind::serve: return serving_job(simulator, plan, observer, options);
    case JobKind::infer: break;
  }
  return batch_job(simulator, plan, observer);
}

std::string link_title(const Tier& tier, LinkPart part) {
  if (part == LinkPart::trunk) return "trunk between domains";
  if (axis_count(tier.topology) > 1) return "axis " + std::to_string(static_cast<int>(part) + 1);
  return part == LinkPart::port ? "a chip's port" : "links to distant peers";
}

std::vector<LinkUse> busiest_links(const Machine& machine, const Cost& cost) {
  std::vector<LinkUse> links;
  for (std::size_t tier = 0; tier < machine.network.size(); ++tier) {
    for (const LinkPart part : all<LinkPart>()) {
      const Seconds busy = cost.busy[link_index(tier, part)];
      const Tier& own = machine.network[tier];
      if (busy.positive())
        links.push_back({own.name, link_title(own, part), busy, busy / cost.time()});
    }
  }
  std::ranges::stable_sort(links, std::greater{}, &LinkUse::busy);
  return links;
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
  if (fidelity == Fidelity::fast) return choose_plan(simulator, scenario.workload.plan);
  Simulator quick(scenario.machine, scenario.workload, Fidelity::fast);
  return choose_plan(quick, scenario.workload.plan);
}

Result result_of(const Machine& machine, Simulator& simulator, const Plan& plan,
                 const Outcome& outcome) {
  const Machine& devices = simulator.machine();
  const double each = real(devices_in(machine.chip));
  const std::vector<OtherChips> others = other_chips_of(machine, simulator.workload().job);
  const auto account = [&](const Cost& own) {
    return account_of(own, machine.chip, simulator.precision().compute, !others.empty());
  };
  const Cost& cost = outcome.cost;
  if (!cost.time().positive())
    throw InputError(simulator.workload().graph.listed() ? "graph.operators" : "graph.blocks",
                     "has nothing that takes time on these chips; add a kernel, or raise chips for "
                     "its collectives");
  Result result{account(cost)};
  result.machine = machine.name;
  result.workload = simulator.workload().name;
  result.chips = machine.chips;
  result.devices = devices_in(machine.chip);
  result.job = simulator.job();
  result.job.serving.prefill.chips /= result.devices;
  result.job.serving.experts.chips /= result.devices;
  if (outcome.mean_request) {
    if (result.job.reads_text)
      result.job.input_len = outcome.mean_request->input - result.job.media_tokens;
    result.job.output_len = outcome.mean_request->output;
  }
  if (outcome.serving && outcome.serving->load.staggered)
    result.job.batch = outcome.serving->load.clients;
  result.precision = simulator.precision();
  result.plan = plan;
  const Workload& workload = simulator.workload();
  result.no_accepted_plan = !workload.graph.given() && !workload.plan.tp &&
                            !machine.software.accepts.padded_heads &&
                            pads_heads(plan, workload.model);
  result.custom_graph = simulator.workload().graph.listed();
  result.imported_graph = simulator.workload().graph.imported();

  result.tokens_per_s = outcome.tokens_per_s;
  result.palm_flops_per_chip = cost.unmasked * each / cost.time();
  if (outcome.prefill) result.prefill = account(*outcome.prefill);
  if (outcome.decode) result.decode = account(*outcome.decode);
  result.ttft = outcome.ttft;
  result.tpot = outcome.tpot;
  result.goodput = outcome.goodput;
  result.whole_run = outcome.whole_run;
  if (result.whole_run) result.whole_run->chip_hours /= each;
  result.serving = outcome.serving;
  if (result.serving) result.serving->steady_chip_power *= each;
  result.memory = outcome.memory;
  result.capacity = outcome.capacity.value_or(memory_capacity(devices.chip));
  for (const Allotment::Part& part : outcome.allotment.parts) {
    const Store& store = simulator.stores().all[part.store];
    result.placement.push_back({part.kind, store.name, part.size, store.room});
  }
  result.cache_tokens = outcome.cache_tokens;
  result.warnings = outcome.warnings;

  result.roofline = roofline_of(machine.chip, result.precision.compute);
  result.network = tier_use(devices, cost);
  result.energy = energy_of_pools(simulator, cost);
  result.economics = economics_of_pools(machine, others);
  result.other_chips = others;
  for (const Resource part : all<Resource>())
    result.utilisation[part] = std::min(1.0, cost.on_chip[part] / cost.time());
  if (cost.needed.positive()) {
    result.product_flop_share = cost.needed / (cost.needed + cost.vector_flops);
    result.product_time_share = cost.product_time / (cost.product_time + cost.vector_time);
  }
  return result;
}

}  // namespace

Result simulate(const Scenario& scenario, const RunOptions& options) {
  if (!split_is_open(scenario)) return simulate(scenario, options, nullptr);
  return simulate(changed(scenario, best_split(scenario)), options, nullptr);
}

Result simulate(const Scenario& scenario, const RunOptions& options,
                std::shared_ptr<KernelTimer> kernels) {
  Simulator simulator(scenario.machine, scenario.workload, options.fidelity, std::move(kernels));
  const Plan plan = plan_for(scenario, simulator, options.fidelity);
  OperatorTable ops;
  const Outcome outcome =
      run_job(simulator, plan, {options.operators ? &ops : nullptr, options.trace}, options);

  Result result = result_of(scenario.machine, simulator, plan, outcome);
  result.fidelity = options.fidelity;
  result.ops = std::move(ops).sorted();
  if (options.fidelity == Fidelity::detailed)
    result.busiest_links = busiest_links(simulator.machine(), outcome.cost);
  const std::vector<std::string> general = warnings_for(scenario, result);
  result.warnings.insert(result.warnings.begin(), general.begin(), general.end());
  if (options.remedies && !result.fits() && !result.custom_graph)
    result.remedies = find_remedies(scenario, result);
  if (options.sensitivity && result.fits()) result.sensitivity = sensitivity_of(scenario, result);
  return result;
}

}  // namespace ridgesim
