#include "planning/planner.hpp"

#include <algorithm>

#include "planning/cancel.hpp"
#include "planning/evaluator.hpp"

namespace ridgesim {
namespace {

PlanRanking rank(Simulator& simulator, const PlanSpace& space, std::size_t keep, bool prune) {
  const std::vector<Plan>& plans = space.plans;
  const std::unique_ptr<Evaluator> evaluator = Evaluator::of(simulator);
  std::vector<std::tuple<Seconds, std::pair<Count, Count>, std::size_t>> queue;
  queue.reserve(plans.size());
  for (std::size_t index = 0; index < plans.size(); ++index)
    queue.emplace_back(evaluator->lower_bound(plans[index]), evaluator->turn(plans[index]), index);
  std::sort(queue.begin(), queue.end());

  const Bytes capacity = memory_capacity(simulator.machine().chip);
  PlanRanking ranking;
  ranking.considered = std::ssize(plans);
  ranking.unworkable = space.unworkable;
  RankedPlan nearest{plans.front(), {}, Bytes{HUGE_VAL}};
  std::vector<RankedPlan>& best = ranking.best;
  for (const auto& [bound, turn, index] : queue) {
    if (prune && best.size() == keep && bound >= best.back().time) break;
    stop_if_cancelled();
    const Plan& plan = plans[index];
    const Bytes memory =
        evaluator->memory(plan, best.empty() ? std::max(capacity, nearest.memory) : capacity);
    if (memory > capacity) {
      ++ranking.too_large;
      constexpr std::size_t most_listed = 3;
      if (ranking.oversized.size() < most_listed)
        ranking.oversized.push_back({plan, bound, evaluator->memory(plan, Bytes{HUGE_VAL})});
      if (memory < nearest.memory) nearest = {plan, {}, memory};
      continue;
    }
    ++ranking.simulated;
    const RankedPlan ranked{
        plan,
        evaluator->score(plan, prune && best.size() == keep ? best.back().time : Seconds{HUGE_VAL}),
        memory};
    best.insert(std::upper_bound(best.begin(), best.end(), ranked,
                                 [](const auto& a, const auto& b) { return a.time < b.time; }),
                ranked);
    if (best.size() > keep) best.pop_back();
  }
  ranking.pruned = ranking.considered - ranking.too_large - ranking.simulated;
  ranking.fits = !best.empty();
  if (best.empty()) best = {nearest};
  return ranking;
}

}  // namespace

PlanRanking rank_plans(Simulator& simulator, const OpenPlan& open, std::size_t keep, bool prune) {
  return rank(simulator, candidate_plans(simulator, open, simulator.planned_chips()), keep, prune);
}

Plan choose_plan(Simulator& simulator, const OpenPlan& open, Count chips) {
  const PlanSpace space = candidate_plans(simulator, open, chips);
  return space.plans.size() == 1 ? space.plans.front()
                                 : rank(simulator, space, 1, true).best.front().plan;
}

Plan choose_plan(Simulator& simulator, const OpenPlan& open) {
  return choose_plan(simulator, open, simulator.planned_chips());
}

Seconds score_of(Simulator& simulator, const Plan& plan) {
  return Evaluator::of(simulator)->score(plan, Seconds{HUGE_VAL});
}

}  // namespace ridgesim
