#pragma once

#include "study/scenario.hpp"

namespace ridgesim {

/// Whether `job.prefill.chips` is `auto` in a job that serves.
bool split_is_open(const Scenario& scenario);

/// The keys that give such a job its best two pools, with their plans. It is judged as plans are,
/// and whatever the workload's own plan fixes is held. Throws InputError.
Settings best_split(const Scenario& scenario);

}  // namespace ridgesim
