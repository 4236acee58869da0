#include "study/planner.hpp"

#include <algorithm>
#include <map>

#include "schedule/inference.hpp"
#include "schedule/training.hpp"
#include "study/plan_space.hpp"

namespace ridgesim {
namespace {

/// Bounds, sizes and times plans, sharing the work between those that are alike.
class Evaluator {
 public:
  explicit Evaluator(Simulator& simulator)
      : simulator_(simulator), training_(simulator.job().kind == JobKind::train) {}

  Seconds lower_bound(const Plan& plan) {
    return training_ ? step_lower_bound(simulator_, plan, layout(plan), blocks(plan)) : Seconds{};
  }
  /// Exact if it is within `enough`; otherwise more than that.
  Bytes memory(const Plan& plan, Bytes enough) {
    if (!training_)
      return batch_footprint(simulator_, plan, layout(plan),
                             real(ceil_div(simulator_.batch(), plan.dp)))
          .sum();
    return step_memory(simulator_, plan, layout(plan), blocks(plan), enough).chip.sum();
  }
  Seconds time(const Plan& plan) {
    if (training_) return simulate_step(simulator_, plan, layout(plan), blocks(plan)).time();
    const BatchCost cost = simulate_batch(simulator_, plan, layout(plan));
    return cost.prefill.time() + cost.decode.time();
  }

 private:
  const BlockLayout& layout(const Plan& plan) {
    auto [entry, added] = layouts_.try_emplace(plan.pp * plan.vpp);
    if (added) entry->second = layout_blocks(simulator_.model(), simulator_.job(), plan);
    return entry->second;
  }

  const TimedBlocks& blocks(const Plan& p) {
    // The number of stages matters only where it moves other groups apart or copies a tied matrix.
    const bool moves_groups = p.ep * p.expert_tp > 1 || !p.order.starts_with("tp-cp");
    const Count stages =
        moves_groups ? p.pp : (simulator_.model().tied_embeddings && p.pp > 1 ? 2 : 1);
    auto [entry, added] = blocks_.try_emplace(
        {p.tp, p.cp, p.ep, p.expert_tp, p.micro_batch, stages, static_cast<Count>(p.recompute),
         Count{p.sequence_parallel}, Count{p.schedule == Schedule::zero_bubble}});
    if (added) {
      entry->second = time_blocks(simulator_, p, layout(p));
      for (Block& block : entry->second.blocks)
        block.forward = block.backward = block.weight_gradients = {};
    }
    return entry->second;
  }

  Simulator& simulator_;
  bool training_;
  std::map<Count, BlockLayout> layouts_;
  std::map<std::array<Count, 9>, TimedBlocks> blocks_;
};

PlanRanking rank(Simulator& simulator, const std::vector<Plan>& plans, std::size_t keep,
                 bool prune) {
  Evaluator evaluator(simulator);
  std::vector<std::pair<Seconds, std::size_t>> queue;
  queue.reserve(plans.size());
  for (std::size_t index = 0; index < plans.size(); ++index)
    queue.emplace_back(evaluator.lower_bound(plans[index]), index);
  std::sort(queue.begin(), queue.end());

  const Bytes capacity = memory_capacity(simulator.machine().chip);
  PlanRanking ranking;
  ranking.considered = std::ssize(plans);
  RankedPlan nearest{plans.front(), {}, Bytes{HUGE_VAL}};
  std::vector<RankedPlan>& best = ranking.best;
  for (const auto& [bound, index] : queue) {
    if (prune && best.size() == keep && bound >= best.back().time) break;
    const Plan& plan = plans[index];
    const Bytes memory =
        evaluator.memory(plan, best.empty() ? std::max(capacity, nearest.memory) : capacity);
    if (memory > capacity) {
      ++ranking.too_large;
      if (memory < nearest.memory) nearest = {plan, {}, memory};
      continue;
    }
    ++ranking.simulated;
    const RankedPlan ranked{plan, evaluator.time(plan), memory};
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
  return rank(simulator, candidate_plans(simulator, open), keep, prune);
}

Plan choose_plan(Simulator& simulator, const OpenPlan& open) {
  const std::vector<Plan> plans = candidate_plans(simulator, open);
  return plans.size() == 1 ? plans.front() : rank(simulator, plans, 1, true).best.front().plan;
}

}  // namespace ridgesim
