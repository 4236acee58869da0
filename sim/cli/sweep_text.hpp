#pragma once

#include <string>

#include "api/sweep.hpp"

namespace ridgesim::cli {

/// The finding, the points or the best of them, and any published figures beside theirs.
std::string sweep_text(const api::SweepOutcome& outcome);

}  // namespace ridgesim::cli
