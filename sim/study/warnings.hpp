#pragma once

#include <string>
#include <vector>

#include "study/result.hpp"

namespace ridgesim {

/// What a user should know about a run whose job and plan are settled: keys that had no effect,
/// chips that idle, and what the model leaves out.
std::vector<std::string> warnings_for(const Workload& workload, const Result& result);

}  // namespace ridgesim
