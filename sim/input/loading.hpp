#pragma once

#include <string>
#include <vector>

#include "input/entry.hpp"
#include "study/scenario.hpp"

/// From names and arguments to a scenario, and back to text. These throw InputError.
namespace ridgesim {

/// Each is KEY=VALUE. Throws InputError for a key that is given twice.
Entries read_overrides(const std::vector<std::string>& arguments);

/// A preset or a file, with all that it refers to.
Entries machine_entries(const std::string& name);
Entries workload_entries(const std::string& name);

struct LoadedScenario {
  Scenario scenario;
  Entries entries;  ///< Where each value came from, for error messages.
};
/// A chip that names no software gets its default for the workload's job.
LoadedScenario load_scenario(const Entries& machine, const Entries& workload,
                             const Entries& overrides);

/// Every key, such that loading it gives the same description.
std::string yaml_of(Machine machine);
std::string yaml_of(Workload workload);

}  // namespace ridgesim
