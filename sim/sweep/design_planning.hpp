#pragma once

#include "sweep/design_types.hpp"

/// From descriptions and arguments to a design problem. These throw InputError.
namespace ridgesim {

api::DesignPlan design_of(const Entries& machine, const std::vector<Entries>& workloads,
                          const api::DesignOptions& options);
/// A study: a preset or a file.
api::DesignPlan design_of_study(const std::string& name, const api::DesignOptions& options);

}  // namespace ridgesim
