#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "api/load.hpp"
#include "launch/launch.hpp"
#include "study/deploy.hpp"

/// Finding the best way to serve a model.
namespace ridgesim::api {

struct DeployOptions {
  /// The stack to write launch commands for. It is also the software of a machine that names none.
  std::optional<ServingStack> emit;
  std::string checkpoint;               ///< What those commands load; by default the model's name.
  std::atomic<double>* done = nullptr;  ///< Rises from 0 to 1 during the search.
};

struct Deployments {
  std::string name;
  LatencyTarget target;
  std::optional<double> offered_rate;  ///< With one, each machine is sized for it.
  std::vector<Inputs> inputs;          ///< One for each machine, as are the next.
  std::vector<MachineDeployments> machines;
  /// The machine whose best costs the least for a token, or with an offered rate for an hour.
  std::optional<std::size_t> winner;
  std::string launch;  ///< The commands for that one, if they were asked for.
  std::vector<std::string> warnings;
  std::string trust = {};  ///< How far to trust the winner's best, as a run says it.

  [[nodiscard]] const DeployedPoint* best() const {
    return winner ? &*machines[*winner].best : nullptr;
  }
};

/// Searches each machine's deployments. Plan keys among the overrides are held, and the workload's
/// own plan and clients are set aside.
Deployments deploy(const std::vector<Source>& machines, const Source& workload,
                   const Overrides& overrides = {}, const DeployOptions& options = {});

}  // namespace ridgesim::api
