#pragma once

#include <string>
#include <vector>

#include "study/result.hpp"

namespace ridgesim {

/// Values that are possible but more likely slips, such as a clock of 1.8 Hz.
std::vector<std::string> implausible_values(const Machine& machine);

/// What a user should know about a run whose job and plan are settled: those values, keys that had
/// no effect, chips that idle, and what the model leaves out.
std::vector<std::string> warnings_for(const Scenario& scenario, const Result& result);

}  // namespace ridgesim
