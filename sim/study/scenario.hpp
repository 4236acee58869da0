#pragma once

#include <string>
#include <utility>
#include <vector>

#include "machine/machine.hpp"
#include "workload/workload.hpp"

namespace ridgesim {

/// A workload on a machine: all that a simulation depends on.
struct Scenario {
  Machine machine;
  Workload workload;
};

/// Keys and values as the user would type them.
using Settings = std::vector<std::pair<std::string, std::string>>;

/// Whether a key belongs to the workload, and not to the machine.
bool is_workload_key(std::string_view key);

/// A copy with some keys changed. Throws InputError.
Scenario changed(const Scenario& scenario, const Settings& settings);

/// A scenario with the fields of some keys bound, so that setting them again takes no search.
class Tunable {
 public:
  /// Only the settings' keys are read. Throws InputError for one that the scenario lacks.
  Tunable(Scenario scenario, const Settings& keys);
  Tunable(const Tunable&) = delete;
  Tunable& operator=(const Tunable&) = delete;

  /// Takes the same keys, in the same order. Throws InputError.
  const Scenario& set(const Settings& settings);
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const std::vector<Field>& fields() const { return bound_; }

 private:
  Scenario scenario_;
  std::vector<Field> bound_;
};

/// "key=value key=value".
std::string to_string(const Settings& settings);

}  // namespace ridgesim
