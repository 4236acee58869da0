#pragma once

#include "design/optimiser.hpp"

namespace ridgesim {

/// The best design against the chip that the search started from.
struct Lead {
  /// The starting chip, with whichever of the other searched keys suit it best.
  Evaluation start;
  Settings start_values;  ///< Its value of each searched key.
  std::string objection;  ///< Why it is infeasible, if it is.
  /// The best design's first objective over the starting chip's, if that can run the workloads.
  std::optional<double> ratio;
  Interval interval;      ///< The ratio's 90% interval, from which shared errors have cancelled.
  bool survives = false;  ///< The whole interval is on the better side of 1.
};

/// `origin` is the same mix on the starting chip, with none of the hardware's keys to search.
Lead lead_of(const DesignSpace& space, const Goal& goal, const Evaluation& best,
             const DesignSpace& origin, const DesignSimulator& on_origin, Count seed);

}  // namespace ridgesim
