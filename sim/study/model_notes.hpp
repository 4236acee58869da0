#pragma once

#include <string>
#include <vector>

#include "study/scenario.hpp"

namespace ridgesim {

/// Says where a job runs less of a model than its checkpoint holds, or runs it in other types.
void add_model_notes(const Scenario& scenario, const Plan& plan, std::vector<std::string>& notes);

}  // namespace ridgesim
