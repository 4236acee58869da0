#pragma once

#include <vector>

#include "study/result.hpp"

namespace ridgesim {

/// What 10% more of each resource buys, at `fast` fidelity and under the run's own plan. More
/// memory is also worth the better plan that it allows, where the workload leaves the plan open.
std::vector<Sensitivity> sensitivity_of(const Scenario& scenario, const Result& result);

}  // namespace ridgesim
