#pragma once

#include <functional>

#include "design/judge.hpp"

namespace ridgesim {

/// Simulates designs, here or elsewhere, and returns the runs of each.
using DesignSimulator = std::function<std::vector<std::vector<Summary>>(std::span<const Levels>)>;
/// Does so on this machine's threads. The space must outlive it.
DesignSimulator local_simulator(const DesignSpace& space);

/// The runs that designs need, and the same runs sorted back to their designs.
std::vector<RunOrder> orders_of(const DesignSpace& space, std::span<const Levels> designs);
std::vector<std::vector<Summary>> by_design(const DesignSpace& space, std::vector<Summary> runs);

/// Simulates the designs, and adds them to `evaluations`.
void evaluate(const DesignSpace& space, const DesignSimulator& simulator,
              std::span<const Levels> designs, std::vector<Evaluation>& evaluations);

std::vector<Verdict> verdicts_of(const DesignSpace& space, const Goal& goal,
                                 const std::vector<Evaluation>& evaluations);

/// The index of the best evaluation, or of the nearest to feasible. There must be one.
std::size_t best_of(const DesignSpace& space, const Goal& goal,
                    const std::vector<Evaluation>& evaluations);

/// Adds up to `count` evaluations in search of the goal, learning from those already there. A space
/// that the count covers is evaluated whole.
///
/// The designs follow from the seed alone, and not from the count or the threads, so a longer
/// search begins with the designs of a shorter one. If nothing passes screening, the design that
/// comes nearest is evaluated.
void optimise(const DesignSpace& space, const Goal& goal, const DesignSimulator& simulator,
              Count count, Count seed, std::vector<Evaluation>& evaluations);

}  // namespace ridgesim
