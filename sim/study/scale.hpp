#pragma once

#include <optional>
#include <vector>

#include "study/run.hpp"

namespace ridgesim {

struct ScaleOptions {
  std::vector<Count> chips;
  /// The batch grows with the chips, from its value at the first size.
  bool weak = false;
  /// What must hold at every size. The rest of the workload's plan is kept where it works and fits,
  /// and searched for again where it does not.
  OpenPlan required;
  Fidelity fidelity = Fidelity::fast;
};

struct ScalePoint : Point {
  Scenario scenario;  ///< As it was run.
  bool replanned = false;
  /// Throughput over that of the first size that fits, and the same for each chip.
  std::optional<double> speedup;
  std::optional<double> efficiency;
};

/// Where efficiency falls most between two sizes, and the rung that grows most there.
struct Bend {
  Count chips = 0;
  std::string_view cause;
  double share_before = 0;
  double share_after = 0;
};

struct Scaling {
  std::vector<ScalePoint> points;
  std::optional<Bend> bend;
};

/// Of a run's time, on one rung.
double share_of(const Result& result, std::string_view cause);

Scaling scale(const Scenario& scenario, const ScaleOptions& options);

}  // namespace ridgesim
