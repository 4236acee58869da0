#pragma once

#include <set>

#include "base/random.hpp"
#include "design/judge.hpp"
#include "design/surrogate.hpp"

namespace ridgesim {

/// All that a search has learnt.
struct Knowledge {
  const DesignSpace& space;
  const Goal& goal;
  const std::vector<Evaluation>& evaluations;
  std::vector<Verdict> verdicts = {};  ///< One for each evaluation.
  std::vector<std::size_t> front = {};
  std::set<Levels> seen = {};
};

/// A copy with a few keys moved by about `radius` of their ranges, each by at least a level.
Levels mutated(const DesignSpace& space, Levels design, double radius, Random& random);

/// Proposes designs near an evaluated one, from a surrogate of the evaluations around it.
class Neighbourhood {
 public:
  Neighbourhood(const Knowledge& known, std::size_t centre, Random& random);

  /// A design where NLopt finds the surrogate's constrained optimum within `radius`, or next to it.
  /// A proposal is new and passes screening; there is none if no candidate was both.
  std::optional<Levels> optimum(double radius);
  /// The most promising of many mutations. These find what is not smooth, such as a whole wave.
  std::optional<Levels> mutation(double radius);

 private:
  /// An output of the surrogate that must stay below a bound.
  struct Ceiling {
    Eigen::Index output = 0;
    double most = 0;
  };

  [[nodiscard]] std::vector<std::size_t> training_set();
  [[nodiscard]] Surrogate interpolate();
  [[nodiscard]] Eigen::VectorXd minimised(Eigen::Index output, const std::vector<Ceiling>& ceilings,
                                          double radius) const;
  [[nodiscard]] double promise(const Levels& design) const;
  std::optional<Levels> best_of(const std::vector<Levels>& candidates);

  const Knowledge& known_;
  std::size_t centre_;
  Random& random_;
  /// The surrogate's outputs are the objectives, and then what must stay below zero.
  std::vector<Ceiling> ceilings_;
  std::vector<Eigen::Index> unscreened_;  ///< Those outputs that only a simulation can check.
  Surrogate surrogate_;
  std::set<Levels> proposed_;
};

}  // namespace ridgesim
