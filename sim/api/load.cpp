#include "api/load.hpp"

#include <algorithm>

#include "input/arguments.hpp"
#include "input/description.hpp"
#include "input/expand.hpp"
#include "input/yaml_reader.hpp"
#include "input/yaml_writer.hpp"

namespace ridgesim::api {
namespace {

Entries parse(const Overrides& overrides) {
  Entries entries;
  for (const std::string& argument : overrides) {
    Entry entry = parse_argument(argument);
    if (find_entry(entries, entry.key) != nullptr)
      throw InputError(entry.where, entry.key, "is given twice; keep one");
    entries.push_back(std::move(entry));
  }
  return entries;
}

Entries entries_of(const std::string& name, Side side, const Entries& overrides) {
  Entries entries = load_entries(name, side);
  append_expanded(entries, overrides, side);
  return entries;
}

bool has_root(const Entries& entries, std::string_view root) {
  return std::any_of(entries.begin(), entries.end(),
                     [&](const Entry& entry) { return entry.key.starts_with(root); });
}

FieldTable software_fields(Machine& machine) {
  FieldTable table = fields_of(machine);
  std::erase_if(table, [](const Field& field) {
    return !field.key.starts_with("software.") && field.key != "name" && field.key != "description";
  });
  return table;
}

}  // namespace

std::string version() { return RIDGESIM_VERSION; }

Inputs load(const std::string& machine, const std::string& workload, const Overrides& overrides) {
  Inputs inputs;
  Entries machine_overrides;
  Entries workload_overrides;
  for (const Entry& entry : parse(overrides)) {
    (is_workload_key(entry.key) ? workload_overrides : machine_overrides).push_back(entry);
    inputs.settings.emplace_back(entry.key, entry.value);
  }
  Entries hardware = entries_of(machine, Side::machine, machine_overrides);
  if (has_root(hardware, "model.") || has_root(hardware, "job.")) {
    throw InputError({machine}, "",
                     "describes a workload; give the machine first and the workload second");
  }
  inputs.entries = entries_of(workload, Side::workload, workload_overrides);
  inputs.scenario.workload = make_workload(inputs.entries);
  hardware = with_default_software(hardware, inputs.scenario.workload.job.kind);
  inputs.scenario.machine = make_machine(hardware);
  inputs.entries.insert(inputs.entries.end(), hardware.begin(), hardware.end());
  return inputs;
}

Machine load_machine(const std::string& name, const Overrides& overrides, JobKind kind) {
  return make_machine(
      with_default_software(entries_of(name, Side::machine, parse(overrides)), kind));
}

Workload load_workload(const std::string& name, const Overrides& overrides) {
  return make_workload(entries_of(name, Side::workload, parse(overrides)));
}

Description describe(const std::string& name, const Overrides& overrides) {
  if (side_of(name) == Side::workload) {
    Workload workload = load_workload(name, overrides);
    return {workload, write_yaml(fields_of(workload), true)};
  }
  const Entries entries = entries_of(name, Side::machine, parse(overrides));
  if (!has_root(entries, "chip.") && has_root(entries, "software.")) {
    Machine holder;
    ridgesim::apply(entries, [&] { return software_fields(holder); });
    return {holder.software, write_yaml(software_fields(holder), true)};
  }
  Machine machine = make_machine(with_default_software(entries, JobKind::infer));
  FieldTable table = fields_of(machine);
  // What the machine leaves to its chip's default must stay so, since that depends on the job.
  if (find_entry(entries, "software.name") == nullptr) {
    std::erase_if(table, [&](const Field& field) {
      return field.key.starts_with("software.") && find_entry(entries, field.key) == nullptr;
    });
  }
  Description description{machine, write_yaml(table, true)};
  if (find_entry(entries, "software.name") == nullptr)
    std::get<Machine>(description.subject).software.name.clear();
  return description;
}

std::string to_yaml(const Machine& machine) {
  Machine copy = machine;
  return write_yaml(fields_of(copy), false);
}

std::string to_yaml(const Workload& workload) {
  Workload copy = workload;
  return write_yaml(fields_of(copy), false);
}

std::string kind_yaml(const std::string& name) {
  const Preset* preset = find_preset(name, {"links", "memories"});
  return preset != nullptr ? std::string(preset->text) : "";
}

std::vector<PresetInfo> list_presets() {
  std::vector<PresetInfo> list;
  for (const char* kind : {"chips", "systems", "software", "links", "memories", "models", "jobs"}) {
    for (const Preset& preset : presets()) {
      if (preset.folder() != kind) continue;
      const Entries entries = read_yaml(std::string(preset.text), std::string(preset.path));
      const Entry* description = find_entry(entries, "description");
      list.push_back(
          {std::string(preset.name()), kind, description != nullptr ? description->value : ""});
    }
  }
  return list;
}

}  // namespace ridgesim::api
