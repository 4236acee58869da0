#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/space.hpp"
#include "study/pareto.hpp"

/// How good a design is, and how far from feasible.
namespace ridgesim {

/// A design that has been simulated.
struct Evaluation {
  Levels design;
  std::vector<Summary> runs;  ///< One for each workload of the mix.
  EnumMap<ChipLimit, double> limit_use;
};

/// What a search is after. An objective is the weighted geometric mean over the workloads, so that
/// 1% is worth the same on each of them whatever its scale. A constraint must hold on each workload
/// that has its figure.
struct Goal {
  std::vector<Objective> objectives;
  std::vector<Constraint> constraints;
  bool worst_workload = false;  ///< The objectives are those of the worst workload instead.
};

struct Verdict {
  /// The objectives' logarithms, signed so that lower is better. Empty if a workload lacks one.
  std::vector<double> costs;
  /// By constraint, the logarithm of the factor by which it is broken; negative if it has room.
  std::vector<double> excesses;
  bool runs = true;      ///< Every workload fits and keeps up, as far as is known.
  double violation = 0;  ///< How far it is from feasible, all told; 0 if it is feasible.
  double price = 0;      ///< Of making the chip, which settles ties.

  [[nodiscard]] bool feasible() const { return violation == 0; }
  /// Feasible designs come first, by the first objective, and then the others by their violation.
  [[nodiscard]] bool before(const Verdict& other) const;
};

/// The weighted geometric mean of a figure, if every workload has it.
std::optional<double> mean_of(const DesignSpace& space, const Evaluation& evaluation,
                              const Figure& figure);
/// The highest or the lowest among the workloads that have the figure.
std::optional<double> extreme_of(const Evaluation& evaluation, const Figure& figure, bool highest);

Verdict judge(const DesignSpace& space, const Goal& goal, const Evaluation& evaluation);

/// What a design's description shows without a simulation.
struct Screening {
  double violation = 0;  ///< Of physical limits, and of constraints such as those on area and cost.
  EnumMap<ChipLimit, double> limit_use;
};
Screening screen(const DesignSpace& space, const Goal& goal, const Levels& design);

/// Indices of the feasible designs that no other beats on one objective without losing on another,
/// from the best on the first objective. Of designs that tie, only the cheapest is kept.
std::vector<std::size_t> front_of(const std::vector<Verdict>& verdicts);

/// A design as one row. For a mix, its figures are the means, but a constrained one is the worst.
Summary row_of(const DesignSpace& space, const Goal& goal, const Evaluation& evaluation);

}  // namespace ridgesim
