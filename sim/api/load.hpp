#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "input/entry.hpp"
#include "machine/as_built.hpp"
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
/// A machine or a workload that has been read, with all that it refers to, but not yet settled: a
/// chip's default software, for one, depends on the job.
struct Source {
  bool is_workload = false;
  Entries entries;  ///< Internal.
};
Source machine_source(const std::string& name);
Source workload_source(const std::string& name);
/// From YAML, JSON or a Hugging Face config. `label` names it, in errors and if it has no name.
Source parse_source(const std::string& text, bool is_workload, const std::string& label);
Source with_overrides(Source source, const Overrides& overrides);
/// Text from which `unpack_source` makes the same source, with no files.
std::string pack(const Source& source);
Source unpack_source(const std::string& packed);

Inputs load_sources(const Source& machine, const Source& workload, const Overrides& overrides = {});
/// The same, for overrides that know where they were written. Internal.
Inputs load_located(const Source& machine, const Source& workload, const Entries& overrides);
/// Throws InputError for a key that is given twice. Internal.
Entries parse_overrides(const Overrides& overrides);

/// A chip that names no software gets its default for `kind`.
Machine load_machine(const std::string& name, const Overrides& overrides = {},
                     JobKind kind = JobKind::infer);
Workload load_workload(const std::string& name, const Overrides& overrides = {});

/// A machine, a software profile or a workload, whichever the name turns out to be.
struct Description {
  std::variant<Machine, Software, Workload> subject;
  std::string yaml;        ///< Every key, with its help: a file to start from.
  Settings settings = {};  ///< Every key and its value.
  std::vector<std::string> warnings = {};
};
Description describe(const std::string& name, const Overrides& overrides = {});

Description describe_source(const Source& source);

/// Says how a path that ends in .onnx or .pt2 becomes a workload's YAML. Without this, such a path
/// is refused. The command and the Python package each call it when they start.
void set_model_importer(std::function<std::string(const std::string& path)> importer);

/// Says how a hub id, such as Qwen/Qwen3-8B, becomes the folder that holds its config files.
/// Without this, such an id is refused. The command and the Python package each call it when they
/// start.
void set_hub_fetcher(std::function<std::string(const std::string& id)> fetcher);

/// One rank's operator graph, for Graphviz.
std::string to_dot(const Workload& workload);

/// Every key, such that loading it gives the same description.
std::string to_yaml(const Machine& machine);
std::string to_yaml(const Workload& workload);

struct PresetInfo {
  std::string name;
  std::string
      kind;  ///< chips, systems, software, links, memories, processes, models, jobs or studies.
  std::string description;
};
std::vector<PresetInfo> list_presets();

/// What a kind of link, memory or process fills in, or a study, as YAML; empty if there is none.
std::string kind_yaml(const std::string& name);

/// The reference page of all keys, in Markdown.
std::string key_reference();
/// The JSON Schema of a `machine`, a `workload` or a `study`, for editors.
std::string json_schema(const std::string& subject);

}  // namespace ridgesim::api
