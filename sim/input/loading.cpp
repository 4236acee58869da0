#include "input/loading.hpp"

#include "input/arguments.hpp"
#include "input/description.hpp"
#include "input/expand.hpp"
#include "input/launch_keys.hpp"
#include "input/yaml_writer.hpp"

namespace ridgesim {

Entries read_overrides(const std::vector<std::string>& arguments) {
  Entries entries;
  for (const std::string& argument : arguments) {
    Entry entry = parse_argument(argument);
    if (find_entry(entries, entry.key) != nullptr)
      throw InputError(entry.where, entry.key, "is given twice; keep one");
    entries.push_back(std::move(entry));
  }
  return entries;
}

Entries machine_entries(const std::string& name) {
  Entries entries = load_entries(name, Side::machine);
  if (has_prefix(entries, "model.") || has_prefix(entries, "job.") || has_prefix(entries, "graph."))
    throw InputError({name}, "",
                     "describes a workload; give the machine first and the workload second");
  return entries;
}

Entries workload_entries(const std::string& name) { return load_entries(name, Side::workload); }

LoadedScenario load_scenario(const Entries& machine, const Entries& workload,
                             const Entries& overrides) {
  Entries machine_overrides;
  Entries workload_overrides;
  for (const Entry& entry : overrides)
    (is_workload_key(entry.key) ? workload_overrides : machine_overrides).push_back(entry);
  Entries hardware = machine;
  LoadedScenario loaded{.entries = workload};
  if (const Entries launch = take_launch_entries(loaded.entries); !launch.empty())
    append_expanded(hardware, launch, Side::machine,
                    std::filesystem::path(launch.front().where.file).parent_path());
  append_expanded(hardware, machine_overrides, Side::machine);
  append_expanded(loaded.entries, workload_overrides, Side::workload);
  loaded.scenario.workload = make_workload(loaded.entries);
  hardware = with_default_software(hardware, loaded.scenario.workload.job.kind);
  loaded.scenario.machine = make_machine(hardware);
  loaded.entries.insert(loaded.entries.end(), hardware.begin(), hardware.end());
  return loaded;
}

std::string yaml_of(Machine machine) { return write_yaml(fields_of(machine), false); }

std::string yaml_of(Workload workload) { return write_yaml(fields_of(workload), false); }

}  // namespace ridgesim
