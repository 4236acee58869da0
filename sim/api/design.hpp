#pragma once

#include <memory>

#include "api/load.hpp"
#include "sweep/design_types.hpp"

/// The search for the best design. What it takes and returns is in sweep/design_types.hpp, and is
/// as stable as this file.
namespace ridgesim::api {

/// Several workloads are a mix.
DesignPlan plan_design(const Source& machine, const std::vector<Source>& workloads,
                       const DesignOptions& options);
/// A study: a preset or a file.
DesignPlan plan_design_study(const std::string& name, const DesignOptions& options = {});

/// Designs that the database has from the same search are read and not simulated again.
DesignOutcome design(const DesignPlan& plan, const DesignHooks& hooks = {});

/// The starting machine with these keys changed, under a new name and without the datasheet that no
/// longer describes it. `describe_source` gives its YAML.
Source redesigned(Source machine, const Settings& settings, const std::string& name);

/// For other processes: simulates runs of the space that `pack(plan.space->mix())` gave, and
/// returns text for `unpack_points`.
std::string evaluate_orders(const std::string& packed, std::span<const RunOrder> orders);

}  // namespace ridgesim::api
