#pragma once

#include <vector>

#include "study/result.hpp"

namespace ridgesim {

/// Changes that each make an oversized workload fit, from the least drastic: a different plan, then
/// a smaller job or narrower types, then more chips. Each has been checked.
std::vector<Remedy> find_remedies(const Scenario& scenario, const Result& oversized);

}  // namespace ridgesim
