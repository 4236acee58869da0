#pragma once

#include <vector>

#include "base/error.hpp"
#include "workload/plan.hpp"
#include "workload/serving.hpp"

namespace ridgesim {

class Simulator;

/// Plans that break one rule.
struct Unworkable {
  Problem example;
  Count plans = 0;
};

struct PlanSpace {
  std::vector<Plan> plans;
  std::vector<Unworkable> unworkable;
};

/// Every plan for `chips` that agrees with what the user fixed. Throws InputError, saying which
/// number must divide which, if none is workable.
PlanSpace candidate_plans(const Simulator& simulator, const OpenPlan& open, Count chips,
                          PoolRole role = PoolRole::decode);

}  // namespace ridgesim
