#pragma once

#include "base/trace.hpp"
#include "study/result.hpp"

namespace ridgesim {

struct RunOptions {
  Fidelity fidelity = Fidelity::fast;
  Trace* trace = nullptr;
  bool operators = true;     ///< Fill in `ops`.
  bool remedies = true;      ///< Look for changes that would fit, if it does not.
  bool curve = true;         ///< Serving: try every number of clients too.
  bool sensitivity = false;  ///< Try 10% more of each resource.
  std::vector<RequestRecord>* requests = nullptr;  ///< Serving: gets what became of each.
};

/// Chooses what the plan leaves open, and simulates the job whether or not it fits.
Result simulate(const Scenario& scenario, const RunOptions& options = {});

/// The same, going on with the kernels that another simulation on this thread has timed. It must
/// have had the same chip, software and fidelity.
Result simulate(const Scenario& scenario, const RunOptions& options,
                std::shared_ptr<KernelTimer> kernels);

}  // namespace ridgesim
