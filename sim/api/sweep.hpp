#pragma once

#include <memory>

#include "api/load.hpp"
#include "sweep/types.hpp"

/// Sweeps. What they take and return is in sweep/types.hpp, and is as stable as this file.
namespace ridgesim::api {

/// Every machine with every workload.
Sweep plan_sweep(const std::vector<Source>& machines, const std::vector<Source>& workloads,
                 const SweepOptions& options);
/// A study: a preset or a file.
Sweep plan_study(const std::string& name, const SweepOptions& options = {});

/// The time that all of it would take here, from a few points.
Seconds estimate(const Sweep& sweep);

/// Points that the database has from the same sweep are read and not simulated again.
SweepOutcome sweep(const Sweep& plan, const SweepHooks& hooks = {});

/// For other processes: the space as text that needs no files, and points as text.
std::string pack(const SweepSpace& space);
std::shared_ptr<Sweeper> unpack_sweeper(const std::string& packed);
std::string evaluate_packed(Sweeper& sweeper, std::span<const Count> places);
std::vector<Summary> unpack_points(const std::vector<std::string>& chunks);

}  // namespace ridgesim::api
