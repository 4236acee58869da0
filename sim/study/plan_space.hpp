#pragma once

#include <vector>

#include "base/error.hpp"
#include "schedule/simulator.hpp"

namespace ridgesim {

/// Every workable plan that agrees with what the user fixed. Throws InputError, saying which number
/// must divide which, if there is none.
std::vector<Plan> candidate_plans(const Simulator& simulator, const OpenPlan& open);

}  // namespace ridgesim
