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

/// "key=value key=value".
std::string to_string(const Settings& settings);

}  // namespace ridgesim
