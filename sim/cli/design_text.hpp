#pragma once

#include <string>

#include "api/design.hpp"

namespace ridgesim::cli {

/// The best design or the front, and why it is so; or else what stands in the way.
std::string design_text(const api::DesignOutcome& outcome);

}  // namespace ridgesim::cli
