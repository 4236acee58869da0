#pragma once

#include "sweep/design_types.hpp"

namespace ridgesim {

/// `about` gives the JSON that is stored with the study: first of an empty outcome, and at the end
/// of the whole.
api::DesignOutcome run_design(const api::DesignPlan& plan, const api::DesignHooks& hooks,
                              std::string (*about)(const api::DesignOutcome&));

}  // namespace ridgesim
