#pragma once

#include "sweep/types.hpp"

namespace ridgesim {

/// An estimate for this computer, from a few points.
Seconds time_to_run(const api::Sweep& sweep);

/// Simulates the points that the database lacks, a wave at a time. `about` is stored with the
/// study.
api::SweepOutcome run_sweep(const api::Sweep& plan, const api::SweepHooks& hooks,
                            std::string about);

}  // namespace ridgesim
