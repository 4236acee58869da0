#pragma once

#include <string>

#include "api/study.hpp"
#include "launch/training.hpp"

namespace ridgesim::api {

struct LaunchedSearch {
  Inputs inputs;       ///< With the stack's software, unless the caller named another.
  Search search;       ///< Its points are the fastest plans that the stack can run.
  std::string launch;  ///< Of the first of them. It is empty if no plan fits.
};

/// Searches for a training job's plan, and writes the launch of the best that a stack can run.
LaunchedSearch search_and_launch(const Source& machine, const Source& workload,
                                 const Overrides& overrides, TrainingStack stack, std::size_t keep,
                                 Fidelity fidelity = Fidelity::fast);

/// That of its search, with `launch`.
std::string to_json(const LaunchedSearch& found);

}  // namespace ridgesim::api
