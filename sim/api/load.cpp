#include "api/load.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/argument_notes.hpp"
#include "base/version.hpp"
#include "compile/graphviz.hpp"
#include "input/description.hpp"
#include "input/expand.hpp"
#include "input/hugging_face/config.hpp"
#include "input/hugging_face/hub.hpp"
#include "input/json_text.hpp"
#include "input/launch_keys.hpp"
#include "input/loading.hpp"
#include "input/model_import.hpp"
#include "input/text_file.hpp"
#include "input/yaml_reader.hpp"
#include "input/yaml_writer.hpp"
#include "reference/keys.hpp"
#include "reference/schema.hpp"
#include "reference/trust.hpp"
#include "study/warnings.hpp"

namespace ridgesim::api {
namespace {

Settings settings_in(const FieldTable& table) {
  Settings settings;
  for (const Field& field : table) settings.emplace_back(field.key, field.text());
  return settings;
}

FieldTable software_fields(Machine& machine) {
  FieldTable table = fields_of(machine);
  std::erase_if(table, [](const Field& field) {
    return !field.key.starts_with("software.") && field.key != "name" && field.key != "description";
  });
  return table;
}

}  // namespace

std::string version() { return release_version(); }

Entries parse_overrides(const Overrides& overrides) { return read_overrides(overrides); }

Source machine_source(const std::string& name) { return {false, machine_entries(name)}; }

Source workload_source(const std::string& name) { return {true, workload_entries(name)}; }

Source parse_source(const std::string& text, bool is_workload, const std::string& label) {
  const std::string clean = clean_text(text);
  return {is_workload, expand_entries(is_hf_config(clean, label) ? read_hf_config(clean, label)
                                                                 : read_yaml(clean, label),
                                      label, is_workload ? Side::workload : Side::machine)};
}

Source with_overrides(Source source, const Overrides& overrides) {
  append_expanded(source.entries, parse_overrides(overrides),
                  source.is_workload ? Side::workload : Side::machine);
  return source;
}

std::string pack(const Source& source) {
  Json entries = Json::array();
  for (const Entry& entry : source.entries)
    entries.push_back({entry.key, entry.value, entry.where.file, entry.where.line, entry.arranges});
  return dump({{"is_workload", source.is_workload}, {"entries", entries}}, -1);
}

Source unpack_source(const std::string& packed) {
  const Json json = Json::parse(packed);
  Source source{json.at("is_workload"), {}};
  for (const Json& entry : json.at("entries"))
    source.entries.push_back({entry.at(0), entry.at(1), {entry.at(2), entry.at(3)}, entry.at(4)});
  return source;
}

Inputs load_located(const Source& machine, const Source& workload, const Entries& overrides) {
  LoadedScenario loaded = load_scenario(machine.entries, workload.entries, overrides);
  Inputs inputs{std::move(loaded.scenario), {}, std::move(loaded.entries)};
  for (const Entry& entry : overrides) inputs.settings.emplace_back(entry.key, entry.value);
  return inputs;
}

Inputs load_sources(const Source& machine, const Source& workload, const Overrides& overrides) {
  return load_located(machine, workload, parse_overrides(overrides));
}

Inputs load(const std::string& machine, const std::string& workload, const Overrides& overrides) {
  const Entries parsed = parse_overrides(overrides);
  const Source hardware = machine_source(machine);
  return load_located(hardware, workload_source(workload), parsed);
}

Machine load_machine(const std::string& name, const Overrides& overrides, JobKind kind) {
  return make_machine(
      with_default_software(with_overrides(machine_source(name), overrides).entries, kind));
}

Workload load_workload(const std::string& name, const Overrides& overrides) {
  return make_workload(with_overrides(workload_source(name), overrides).entries);
}

Description describe(const std::string& name, const Overrides& overrides) {
  return describe_source(with_overrides(
      side_of(name) == Side::workload ? workload_source(name) : machine_source(name), overrides));
}

void set_model_importer(std::function<std::string(const std::string& path)> importer) {
  use_model_importer(std::move(importer));
}

void set_hub_fetcher(std::function<std::string(const std::string& id)> fetcher) {
  use_hub_fetcher(std::move(fetcher));
}

std::string to_dot(const Workload& workload) { return graphviz_of(workload); }

Description describe_source(const Source& source) {
  const Entries& entries = source.entries;
  if (source.is_workload) {
    Workload workload = make_workload(entries);
    Description description{workload, write_yaml(fields_of(workload), true),
                            settings_in(fields_of(workload))};
    Entries own = entries;
    const Entries launch = take_launch_entries(own);
    if (!launch.empty()) description.yaml += "launch:\n";
    for (const Entry& entry : launch) {
      description.yaml += fmt::format("  {}: {}", entry.key, dump(Json(entry.value), -1));
      description.settings.emplace_back("launch." + entry.key, entry.value);
    }
    return description;
  }
  if (!has_prefix(entries, "chip.") && has_prefix(entries, "software.")) {
    Machine holder;
    ridgesim::apply(entries, [&] { return software_fields(holder); });
    return {holder.software, write_yaml(software_fields(holder), true),
            settings_in(software_fields(holder))};
  }
  Machine machine = make_machine(with_default_software(entries, JobKind::infer));
  FieldTable table = fields_of(machine);
  // What the machine leaves to its chip's default must stay so, since that depends on the job.
  if (find_entry(entries, "software.name") == nullptr) {
    std::erase_if(table, [&](const Field& field) {
      return field.key.starts_with("software.") && find_entry(entries, field.key) == nullptr;
    });
  }
  Description description{machine, write_yaml(table, true), settings_in(table),
                          implausible_values(machine)};
  std::ranges::move(repeated_kind_notes(entries), std::back_inserter(description.warnings));
  std::get<Machine>(description.subject).chip.evidence = evidence_for(machine.chip);
  if (find_entry(entries, "software.name") == nullptr)
    std::get<Machine>(description.subject).software.name.clear();
  return description;
}

std::string to_yaml(const Machine& machine) { return yaml_of(machine); }

std::string to_yaml(const Workload& workload) { return yaml_of(workload); }

std::string key_reference() { return key_page(); }

std::string json_schema(const std::string& subject) { return schema_text(subject); }

std::string kind_yaml(const std::string& name) {
  const Preset* preset =
      find_preset(name, {"links", "die-links", "memories", "processes", "studies"});
  return preset != nullptr ? std::string(preset->text) : "";
}

std::vector<PresetInfo> list_presets() {
  std::vector<PresetInfo> list;
  for (const char* kind : {"chips", "systems", "software", "links", "die-links", "memories",
                           "processes", "models", "jobs", "studies"}) {
    for (const Preset& preset : presets()) {
      if (preset.folder() != kind) continue;
      const Entries& entries = entries_of(preset);
      const Entry* description = find_entry(entries, "description");
      list.push_back(
          {std::string(preset.name()), kind, description != nullptr ? description->value : ""});
    }
  }
  return list;
}

}  // namespace ridgesim::api
