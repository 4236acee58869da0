#pragma once

#include "input/entry.hpp"
#include "sweep/types.hpp"

namespace ridgesim {

struct Aims {
  std::vector<Constraint> constraints;
  std::vector<Objective> objectives;  ///< By default, the most useful tokens a second.
  std::vector<Figure> shown;
};
/// What a study's lists and the options ask together. Throws InputError.
Aims aims_of(const Entries& lists, const api::SweepOptions& options);

/// Every machine with every workload. Throws InputError.
api::Sweep sweep_of(const std::vector<Entries>& machines, const std::vector<Entries>& workloads,
                    const api::SweepOptions& options);
/// A study: a preset or a file. Throws InputError.
api::Sweep sweep_of_study(const std::string& name, const api::SweepOptions& options);

}  // namespace ridgesim
