#include "study/planner.hpp"

#include <algorithm>
#include <map>

#include "schedule/inference.hpp"
#include "schedule/training.hpp"
#include "study/cancel.hpp"
#include "study/plan_space.hpp"
#include "study/serve.hpp"

namespace ridgesim {
namespace {

/// Bounds, sizes and times plans, sharing the work between those that are alike.
class Evaluator {
 public:
  explicit Evaluator(Simulator& simulator)
      : simulator_(simulator), training_(simulator.job().kind == JobKind::train) {
    if (simulator.job().kind != JobKind::serve) return;
    prefill_plan_ = prefill_plan_for(simulator, requests_.emplace(simulator.job()));
  }

  Seconds lower_bound(const Plan& plan) {
    return training_ ? step_lower_bound(simulator_, plan, layout(plan), blocks(plan)) : Seconds{};
  }
  /// Exact if it is within `enough`; otherwise more than that.
  Bytes memory(const Plan& plan, Bytes enough) {
    if (requests_) return Deployment(simulator_, *requests_, plan, prefill_plan_).footprint().sum();
    if (!training_)
      return batch_footprint(simulator_, plan, layout(plan),
                             real(ceil_div(simulator_.batch(), plan.dp)))
          .sum();
    return step_memory(simulator_, plan, layout(plan), blocks(plan), enough).chip.sum();
  }
  /// Exact if it is under `to_beat`.
  Seconds time(const Plan& plan, Seconds to_beat = Seconds{HUGE_VAL}) {
    if (requests_) return Deployment(simulator_, *requests_, plan, prefill_plan_).score(to_beat);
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
  std::optional<RequestSource> requests_;
  std::optional<Plan> prefill_plan_;
  std::map<Count, BlockLayout> layouts_;
  std::map<std::array<Count, 9>, TimedBlocks> blocks_;
};

PlanRanking rank(Simulator& simulator, const PlanSpace& space, std::size_t keep, bool prune) {
  const std::vector<Plan>& plans = space.plans;
  Evaluator evaluator(simulator);
  std::vector<std::pair<Seconds, std::size_t>> queue;
  queue.reserve(plans.size());
  for (std::size_t index = 0; index < plans.size(); ++index)
    queue.emplace_back(evaluator.lower_bound(plans[index]), index);
  std::sort(queue.begin(), queue.end());
  // Servers have no bound. The widest tensor groups are likeliest to win, and so to cut the others
  // short.
  if (simulator.job().kind == JobKind::serve)
    std::ranges::stable_sort(queue, {}, [&](const auto& entry) {
      return std::pair(plans[entry.second].pp, -plans[entry.second].tp);
    });

  const Bytes capacity = memory_capacity(simulator.machine().chip);
  PlanRanking ranking;
  ranking.considered = std::ssize(plans);
  ranking.unworkable = space.unworkable;
  RankedPlan nearest{plans.front(), {}, Bytes{HUGE_VAL}};
  std::vector<RankedPlan>& best = ranking.best;
  for (const auto& [bound, index] : queue) {
    if (prune && best.size() == keep && bound >= best.back().time) break;
    stop_if_cancelled();
    const Plan& plan = plans[index];
    const Bytes memory =
        evaluator.memory(plan, best.empty() ? std::max(capacity, nearest.memory) : capacity);
    if (memory > capacity) {
      ++ranking.too_large;
      constexpr std::size_t most_listed = 3;
      if (ranking.oversized.size() < most_listed)
        ranking.oversized.push_back({plan, bound, evaluator.memory(plan, Bytes{HUGE_VAL})});
      if (memory < nearest.memory) nearest = {plan, {}, memory};
      continue;
    }
    ++ranking.simulated;
    const RankedPlan ranked{
        plan,
        evaluator.time(plan, prune && best.size() == keep ? best.back().time : Seconds{HUGE_VAL}),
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

Seconds score_of(Simulator& simulator, const Plan& plan) { return Evaluator(simulator).time(plan); }

}  // namespace ridgesim
