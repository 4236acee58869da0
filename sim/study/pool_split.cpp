#include "study/pool_split.hpp"

#include <set>

#include "planning/planner.hpp"
#include "study/deploy_space.hpp"

namespace ridgesim {
namespace {

/// The requests a second that a lineup should give under the job's target, or with its clients.
double promise_of(const DeploySpace& space, const Lineup& lineup) {
  const Job& job = space.scenario().workload.job;
  const double output = std::max(2.0, space.output());
  const std::optional<LoadEstimate> most = highest_estimate(lineup, job.serving.target, output);
  if (!most) return 0;
  if (job.serving.target.given() || job.serving.load_kind() != LoadKind::closed_loop)
    return most->requests_per_s;
  const double clients = real(job.batch.value_or(1));
  LoadEstimate load = *most;
  constexpr double step = 0.97;
  while (load.clients > clients) load = estimate_load(lineup, load.sequences * step, output);
  return load.requests_per_s;
}

}  // namespace

bool split_is_open(const Scenario& scenario) {
  const Job& job = scenario.workload.job;
  return job.serves() && job.serving.prefill.chips == automatic_count;
}

Settings best_split(const Scenario& scenario) {
  const Count chips = scenario.machine.chips;
  if (chips < 2)
    throw InputError("job.prefill.chips", "needs a machine of two chips or more; raise chips");
  if (!scenario.workload.model.generates())
    throw InputError("job.prefill.chips",
                     "does not apply to a model that decodes nothing; leave it out");
  Settings own_plan;
  const OpenPlan& plan = scenario.workload.plan;
  for (const auto& [key, ranks] : {std::pair("plan.tp", plan.tp),
                                   {"plan.cp", plan.cp},
                                   {"plan.pp", plan.pp},
                                   {"plan.dp", plan.dp},
                                   {"plan.ep", plan.ep},
                                   {"plan.expert_tp", plan.expert_tp}}) {
    if (ranks) own_plan.emplace_back(key, std::to_string(*ranks));
  }
  Scenario as_given = scenario;
  const Simulator settled(scenario.machine, scenario.workload, Fidelity::fast);
  as_given.workload.job.max_batch_tokens = settled.job().max_batch_tokens;
  as_given.workload.job.batch = settled.batch();
  DeploySpace space(as_given, own_plan, chips);
  std::vector<std::pair<double, TunedLineup>> ranked;
  for (const TunedLineup& candidate : space.filling())
    ranked.emplace_back(promise_of(space, candidate), candidate);
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& own) { return own.first; });

  // If nothing fits, an even split lets the run say by how much.
  Settings best{{"job.prefill.chips", std::to_string(chips / 2)}};
  std::optional<Seconds> lowest;
  constexpr std::size_t most_tried = 8;
  constexpr std::size_t most_of_a_split = 3;
  std::multiset<Count> tried;
  for (const auto& [promise, candidate] : ranked) {
    if (tried.size() == most_tried) break;
    if (tried.count(candidate.prefill_chips()) == most_of_a_split) continue;
    tried.insert(candidate.prefill_chips());
    const Settings settings = space.pool_settings(candidate);
    const Scenario split = changed(scenario, settings);
    Simulator simulator(split.machine, split.workload, Fidelity::fast, space.kernels());
    const Seconds score = score_of(simulator, choose_plan(simulator, split.workload.plan));
    if (!lowest || score < *lowest) std::tie(lowest, best) = std::pair(score, settings);
  }
  return best;
}

}  // namespace ridgesim
