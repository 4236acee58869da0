#pragma once

#include "study/result.hpp"
#include "study/run.hpp"

namespace ridgesim {

/// The fastest plan for the chips that only prefill, if there are any.
std::optional<Plan> prefill_plan_for(const Simulator& simulator, const RequestSource& source);

struct ServingCost {
  Cost prefill;
  Cost decode;
  Seconds time;
};

/// Serves the job's load under `result.plan`, and fills in what the users see and the memory.
ServingCost serve(Simulator& simulator, const RunOptions& options, Result& result);

}  // namespace ridgesim
