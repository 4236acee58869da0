#pragma once

#include <string>
#include <vector>

#include "study/pareto.hpp"
#include "study/sweeper.hpp"

namespace ridgesim {

/// Notes on what the user left open and each point chose for itself, where that could mislead.
/// `most_chips` is the most that any point has.
std::vector<std::string> open_choice_notes(const SweepSpace& space,
                                           const std::vector<Objective>& objectives,
                                           const std::vector<Constraint>& constraints,
                                           Count most_chips);

}  // namespace ridgesim
