#pragma once

#include <string>

#include "workload/workload.hpp"

namespace ridgesim {

/// One rank's operators in Graphviz's language: a user's graph, or each distinct block of a model
/// for one sequence. What the plan leaves open is taken as 1, and the software as ideal.
std::string graphviz_of(const Workload& workload);

}  // namespace ridgesim
