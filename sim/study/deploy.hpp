#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "study/summary.hpp"

namespace ridgesim {

/// One deployment at one load, as `run` gives it.
struct DeployedPoint {
  /// Its settings are the user's and then the search's, and its `detail` is the whole result.
  Summary row;
  Settings changes;  ///< The search's alone.
  bool meets_target = false;

  [[nodiscard]] const Result& result() const { return *row.detail; }
  [[nodiscard]] double tokens_per_s_per_chip() const {
    return result().tokens_per_s / real(row.chips);
  }
  [[nodiscard]] double tokens_per_s_per_user() const { return 1 / result().tpot->value; }
  [[nodiscard]] double rent_usd_per_hour() const {
    return result().economics.rent_usd_per_hour * real(row.chips);
  }
};

/// What a search found on one machine.
struct MachineDeployments {
  std::string machine;
  std::optional<DeployedPoint> best;
  /// Those that no other beats both for a chip and for a user, the fastest for a user first.
  std::vector<DeployedPoint> frontier;
  std::string reason;   ///< Why there is no best.
  Count estimated = 0;  ///< Engines, each under one plan and tuning.
  Count simulated = 0;  ///< Deployments, each at one load.
};

/// Is told the share of a search that is done, from any thread.
using ShareDone = std::function<void(double)>;

/// The requests a second that a job's arrivals or trace offer, if it has either.
std::optional<double> offered_rate(const Job& job);

/// With an offered rate, finds the deployment that carries it within the target for the least rent.
/// Otherwise finds the one that gives the most tokens a second on all the machine's chips. Keys
/// among the `overrides` are held. Throws InputError.
MachineDeployments deploy_on(const Scenario& scenario, const Settings& overrides,
                             const ShareDone& done);

}  // namespace ridgesim
