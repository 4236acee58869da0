#include "planning/planner.hpp"

#include <algorithm>

#include "base/cancel.hpp"
#include "planning/evaluator.hpp"

namespace ridgesim {
namespace {

void keep_best(std::vector<RankedPlan>& best, const RankedPlan& ranked, std::size_t keep) {
  best.insert(std::ranges::upper_bound(best, ranked.time, {}, &RankedPlan::time), ranked);
  if (best.size() > keep) best.pop_back();
}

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
  // Plans that fit only with the host's memory are tried if no other fits.
  for (const bool last_resort : {false, true}) {
    decltype(queue) put_off;
    for (const auto& entry : queue) {
      const auto& [bound, turn, index] = entry;
      if (prune && best.size() == keep && bound >= best.back().time) break;
      stop_if_cancelled();
      const Plan& plan = plans[index];
      const Evaluator::Need need =
          evaluator->need(plan, best.empty() ? std::max(capacity, nearest.memory) : capacity);
      const Bytes memory = need.memory;
      if (memory > capacity) {
        ++ranking.too_large;
        constexpr std::size_t most_listed = 3;
        if (ranking.oversized.size() < most_listed)
          ranking.oversized.push_back({plan, bound, evaluator->need(plan, Bytes{HUGE_VAL}).memory});
        if (memory < nearest.memory) nearest = {plan, {}, memory};
      } else if (need.last_resort && !last_resort) {
        put_off.push_back(entry);
      } else {
        ++ranking.simulated;
        const Seconds to_beat = prune && best.size() == keep ? best.back().time : Seconds{HUGE_VAL};
        keep_best(best, {plan, evaluator->score(plan, to_beat), memory}, keep);
      }
    }
    if (!best.empty()) {
      ranking.too_large += std::ssize(put_off);
      break;
    }
    queue = std::move(put_off);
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

Plan best_plan(Simulator& simulator, const PlanSpace& space) {
  return space.plans.size() == 1 ? space.plans.front()
                                 : rank(simulator, space, 1, true).best.front().plan;
}

Plan choose_plan(Simulator& simulator, const OpenPlan& open) {
  return best_plan(simulator, candidate_plans(simulator, open, simulator.planned_chips()));
}

Seconds score_of(Simulator& simulator, const Plan& plan) {
  return Evaluator::of(simulator)->score(plan, Seconds{HUGE_VAL});
}

}  // namespace ridgesim
