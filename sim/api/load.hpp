#pragma once

#include <string>
#include <variant>
#include <vector>

#include "input/entry.hpp"
#include "study/scenario.hpp"
#include "workload/footprint.hpp"

/// Reading descriptions. A name is a preset's or a file's path, and an override is KEY=VALUE.
/// Everything in sim/api throws InputError for the user's mistakes.
namespace ridgesim::api {

std::string version();

using Overrides = std::vector<std::string>;

struct Inputs {
  Scenario scenario;
  Settings settings;  ///< The overrides.
  Entries entries;    ///< Where each value came from, for error messages. Internal.
};

Inputs load(const std::string& machine, const std::string& workload,
            const Overrides& overrides = {});
/// A chip that names no software gets its default for `kind`.
Machine load_machine(const std::string& name, const Overrides& overrides = {},
                     JobKind kind = JobKind::infer);
Workload load_workload(const std::string& name, const Overrides& overrides = {});

/// A machine, a software profile or a workload, whichever the name turns out to be.
struct Description {
  std::variant<Machine, Software, Workload> subject;
  std::string yaml;  ///< Every key, with its help: a file to start from.
};
Description describe(const std::string& name, const Overrides& overrides = {});

/// Every key, such that loading it gives the same description.
std::string to_yaml(const Machine& machine);
std::string to_yaml(const Workload& workload);

struct PresetInfo {
  std::string name;
  std::string kind;  ///< chips, systems, software, links, memories, models or jobs.
  std::string description;
};
std::vector<PresetInfo> list_presets();

/// What a kind of link or memory fills in, as YAML; empty if there is no such kind.
std::string kind_yaml(const std::string& name);

/// The reference page of all keys, in Markdown.
std::string key_reference();

}  // namespace ridgesim::api
