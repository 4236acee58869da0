#pragma once

#include <optional>
#include <string>
#include <vector>

#include "profile/occupation.hpp"
#include "profile/operator_times.hpp"

namespace ridgesim {

/// Time that a step should not have taken, or with a negative `excess`, that it did not take.
struct Finding {
  DeviceState state = DeviceState::product;
  Seconds excess;
  std::string advice;
};

/// Where a profiled run's time went, and where it falls short of the machine.
struct Diagnosis {
  std::string file;
  std::string device;
  std::string chip;  ///< The description on which it is predicted; empty if there is none.
  std::optional<Count> rank, ranks;
  EnumMap<KernelClass, Seconds> kernel_time;  ///< Of the whole profile, overlapping or not.
  MeasuredOccupation measured;
  std::vector<NamedTime> unmatched;
  std::vector<OperatorTime> operators;
  std::optional<Result> run;            ///< The simulation of one step.
  std::optional<Occupation> simulated;  ///< Its time.
  std::vector<Finding> findings;        ///< The largest first.
  std::vector<std::string> notes;

  /// That of the simulated workload in the measured time, where the profile can be of that.
  std::optional<double> mfu;

  /// The answer, in a sentence or two.
  [[nodiscard]] std::string summary() const;
};

/// `machine` may be null. The profile must have a kernel.
Diagnosis diagnose(Profile profile, const Machine* machine, std::optional<Result> run);

}  // namespace ridgesim
