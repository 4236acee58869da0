#pragma once

#include "design/optimiser.hpp"

/// Why the best design is as it is. Every figure comes from further simulations, and gains are on
/// the first objective.
namespace ridgesim {

struct ConstraintEffect {
  Constraint constraint;
  double value = 0;    ///< Of the best design.
  double relaxed = 0;  ///< The limit, 10% looser.
  double gain = 0;     ///< The share by which the best design under that limit is better.

  /// Whether loosening it is worth 0.1% or more.
  [[nodiscard]] bool binds() const { return gain >= 1e-3; }
};

/// How far one key can move, with the others held, before the objective is 1% worse.
struct KeyReach {
  std::string key;
  bool ordered = true;
  /// The lowest and the highest value. For a choice, all of those that are within 1%.
  std::vector<std::string> values;
  /// What stops it below and above: "1%", "range", or why the next design is infeasible.
  std::string below, above;
};

struct Explanation {
  std::vector<ConstraintEffect> constraints;
  std::vector<KeyReach> reach;
  Count evaluations = 0;  ///< The further ones that it took.
  /// By how much one of those beats the best design while meeting every constraint. More than a
  /// little means that the search had not converged.
  double missed_gain = 0;
};

Explanation explain(const DesignSpace& space, const Goal& goal, const DesignSimulator& simulator,
                    Count seed, std::vector<Evaluation> evaluations, std::size_t best);

/// What stands between a search and a feasible design.
struct NearMiss {
  /// A constraint's text, a physical limit, or why the nearest design cannot run.
  std::string constraint;
  std::string text;  ///< The same in a sentence, with the figures and the cure.
  std::optional<double> value, limit;
  Evaluation design;  ///< The one that comes nearest.
};

/// For each constraint, it looks for the design that meets the others and misses this one by least.
NearMiss near_miss(const DesignSpace& space, const Goal& goal, const DesignSimulator& simulator,
                   Count seed, std::vector<Evaluation> evaluations);

}  // namespace ridgesim
