#pragma once

#include <vector>

#include "planning/plan_space.hpp"

namespace ridgesim {

struct RankedPlan {
  Plan plan;
  Seconds time;
  Bytes memory;
};

struct PlanRanking {
  /// The fastest that fit; if none fits, the one that comes nearest.
  std::vector<RankedPlan> best;
  bool fits = false;
  Count considered = 0;
  Count too_large = 0;  ///< Found not to fit in memory.
  Count pruned = 0;     ///< Proved slower than those kept, without being simulated.
  Count simulated = 0;
  std::vector<Unworkable> unworkable;  ///< Not among those considered.
  /// The most promising of those that are too large, with their lower bounds as their times.
  std::vector<RankedPlan> oversized;
};

/// Ranks the plans that `open` allows. Without `prune`, every one that fits is simulated.
PlanRanking rank_plans(Simulator& simulator, const OpenPlan& open, std::size_t keep,
                       bool prune = true);

/// The best of these plans, without any ranking if there is only one.
Plan best_plan(Simulator& simulator, const PlanSpace& space);
Plan choose_plan(Simulator& simulator, const OpenPlan& open);

/// What plans are ranked by: the time of a step or a batch, or a deployment's score.
Seconds score_of(Simulator& simulator, const Plan& plan);

}  // namespace ridgesim
