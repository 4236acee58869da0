#pragma once

#include <string>
#include <vector>

#include "design/judge.hpp"

namespace ridgesim {

/// Ways in which the ranges themselves may mislead: a key that the search gets for nothing, a
/// choice that was never feasible, and a kind that replaces the starting chip's own figures.
std::vector<std::string> cautions_about(const DesignSpace& space, const Goal& goal,
                                        const std::vector<Evaluation>& evaluations,
                                        const Levels& best);

/// For each kind of memory, link or process that the best design shares with the starting chip.
std::vector<std::string> cautions_about_kinds(const Settings& start, const Settings& best);

}  // namespace ridgesim
