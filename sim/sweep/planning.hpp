#pragma once

#include "input/entry.hpp"
#include "sweep/types.hpp"

namespace ridgesim {

/// Every machine with every workload. Throws InputError.
api::Sweep sweep_of(const std::vector<Entries>& machines, const std::vector<Entries>& workloads,
                    const api::SweepOptions& options);
/// A study: a preset or a file. Throws InputError.
api::Sweep sweep_of_study(const std::string& name, const api::SweepOptions& options);

}  // namespace ridgesim
