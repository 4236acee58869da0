#include "input/study_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/field.hpp"
#include "base/text.hpp"
#include "input/expand.hpp"
#include "input/pool_hardware.hpp"
#include "input/presets.hpp"
#include "input/text_file.hpp"
#include "input/yaml_reader.hpp"

namespace ridgesim {

namespace {

namespace fs = std::filesystem;

class StudyReader {
 public:
  explicit StudyReader(fs::path folder) : folder_(std::move(folder)) {}

  StudyText read(const Entries& entries, const std::string& name) {
    study_.name = name;
    study_.entries = entries;
    for (const Entry& entry : entries) {
      try {
        read_entry(entry);
      } catch (const InputError& error) {
        problems_.push_back({entry.where, entry.key, error.problems().front().message});
      }
    }
    if (study_.cases.empty()) study_.cases.emplace_back();
    const Location top{entries.empty() ? name : entries.front().where.file};
    for (CaseText& own : study_.cases) {
      inherit(own);
      const std::string prefix = own.name.empty() ? "" : "cases." + own.name + ".";
      if (own.machines.empty() && problems_.empty())
        problems_.push_back(
            {top, prefix + "machine",
             "is missing; a study names a machine and a workload, for itself or for each case"});
      if (own.workloads.empty() && study_.mix.empty() && problems_.empty())
        problems_.push_back({top, prefix + "workload", "is missing; name a preset or a file"});
    }
    if (!problems_.empty()) throw InputError(problems_);
    return study_;
  }

 private:
  [[noreturn]] static void unknown(const std::string& key, const std::vector<std::string>& known) {
    throw InputError("", "unknown key; " + suggestion(key, known));
  }

  void read_entry(const Entry& entry) {
    const std::vector<std::string> path = split(entry.key, ".");
    const std::string root = path.empty() ? "" : path.front();
    FieldTable table;
    const Fields fields(table);
    fields.value("name", study_.name, "");
    fields.value("description", study_.description, "");
    fields.value("note", study_.note, "");
    fields.number("samples", study_.samples, 0, 1e7, "");
    fields.number("seed", study_.seed, 0, 1e15, "");
    fields.number("evaluations", study_.evaluations, 1, 1e15, "");
    if (const Field* field = find_field(table, entry.key)) {
      field->set(entry.value);
    } else if (entry.key == "require" || entry.key == "maximize" || entry.key == "minimize" ||
               entry.key == "show") {
      study_.lists.push_back(entry);
    } else if ((root == "cases" || root == "published" || root == "mix") && path.size() < 3) {
      arrange(root, entry);
    } else if (root == "mix") {
      read_share(named(study_.mix, path[1]), entry,
                 entry.key.substr(root.size() + path[1].size() + 2));
    } else if (root == "cases") {
      if (!read_case(named(study_.cases, path[1]), entry,
                     entry.key.substr(root.size() + path[1].size() + 2)))
        unknown(path[2], {"machine", "workload", "set", "sweep"});
    } else if (root == "published") {
      read_claim(named(study_.published, path[1]), entry, path[2]);
    } else if (!read_case(common_, entry, entry.key)) {
      unknown(root, {"machine", "workload", "set", "sweep", "cases", "samples", "seed", "require",
                     "maximize", "minimize", "show", "published", "name", "description", "note",
                     "mix", "evaluations"});
    }
  }

  void arrange(const std::string& list, const Entry& entry) {
    if (!entry.arranges)
      throw InputError("", "is a list of named parts; write each like '- {name: a, ...}'");
    for (const std::string& part : split(entry.value, ",")) {
      if (list == "published") {
        named(study_.published, part).where = entry.where;
      } else {
        named(list == "mix" ? study_.mix : study_.cases, part);
      }
    }
  }

  void read_share(CaseText& own, const Entry& entry, const std::string& key) const {
    FieldTable table;
    const Field& weight = Fields(table).number("weight", own.weight, 1e-9, 1e9, "");
    if (key == "weight") {
      weight.set(entry.value);
    } else if (key.starts_with("machine") || !read_case(own, entry, key)) {
      unknown(key, {"workload", "weight", "set", "sweep"});
    }
  }

  template <class Part>
  static Part& named(std::vector<Part>& parts, const std::string& name) {
    const auto found = std::ranges::find(parts, name, &Part::name);
    return found != parts.end() ? *found : parts.emplace_back(Part{.name = name});
  }

  /// A file beside the study wins over a path from the working folder.
  [[nodiscard]] std::string resolved(const std::string& value) const {
    std::error_code ignored;
    const bool is_path =
        value.find('/') != std::string::npos || fs::exists(folder_ / value, ignored);
    return is_path && !folder_.empty() ? (folder_ / value).lexically_normal().string() : value;
  }

  bool read_case(CaseText& own, const Entry& entry, const std::string& key) const {
    if (key == "machine" || key == "machines" || key == "workload" || key == "workloads") {
      for (const std::string& value : names_in(entry, folder_))
        (key.starts_with('m') ? own.machines : own.workloads)
            .push_back({entry.key, resolved(value), entry.where});
      return true;
    }
    if (!key.starts_with("set.") && !key.starts_with("sweep.")) return false;
    Entry setting{key.substr(key.find('.') + 1), entry.value, entry.where, entry.arranges};
    if (is_reference_key(setting.key)) {
      std::vector<std::string> values = split(setting.value, ",");
      for (std::string& value : values) value = resolved(value);
      setting.value = join(values, ",");
    }
    (key.starts_with("set.") ? own.set : own.sweep).push_back(setting);
    return true;
  }

  static void read_claim(ClaimText& claim, const Entry& entry, const std::string& key) {
    FieldTable table;
    const Fields fields(table);
    for (const auto& [name, member] : {std::pair("label", &claim.label),
                                       {"case", &claim.of},
                                       {"over", &claim.over},
                                       {"metric", &claim.metric},
                                       {"value", &claim.value},
                                       {"source", &claim.source}})
      fields.value(name, *member, "");
    field_at(table, key).set(entry.value);
    claim.where = entry.where;
  }

  void inherit(CaseText& own) const {
    if (own.machines.empty()) own.machines = common_.machines;
    if (own.workloads.empty()) own.workloads = common_.workloads;
    const CaseText given = own;
    for (const auto list : {&CaseText::set, &CaseText::sweep}) {
      Entries inherited = common_.*list;
      std::erase_if(inherited, [&](const Entry& entry) {
        return find_entry(given.set, entry.key) != nullptr ||
               find_entry(given.sweep, entry.key) != nullptr;
      });
      (own.*list).insert((own.*list).begin(), inherited.begin(), inherited.end());
    }
  }

  fs::path folder_;
  StudyText study_;
  CaseText common_;
  std::vector<Problem> problems_;
};

}  // namespace

bool is_reference_key(const std::string& key) {
  if (const std::string_view own = pool_hardware_key(key); !own.empty())
    return is_reference_key(std::string(own));
  return key == "chip" || key == "software" || key == "model" || key == "job.trace" ||
         key == "job.kind" || key.ends_with("extends") || key == "chip.memory.kind" ||
         key == "chip.die_link.kind" ||
         (key.starts_with("chip.memory_tiers.") && key.ends_with(".kind")) ||
         key.ends_with(".link.kind") || key.ends_with(".process.kind") ||
         key.starts_with("chip.software.");
}

StudyText read_study_file(const std::string& name_or_path) {
  if (const Preset* preset = find_preset(name_or_path, {"studies"}))
    return StudyReader({}).read(entries_of(*preset), std::string(preset->name()));
  const fs::path path = name_or_path;
  std::error_code ignored;
  if (!fs::exists(path, ignored))
    throw InputError(
        "",
        fmt::format(
            "no study or file is named '{}' (a sweep takes a STUDY, or an ARCH and a WORKLOAD); {}",
            name_or_path, suggestion(name_or_path, preset_names({"studies"}))));
  return StudyReader(path.parent_path())
      .read(read_yaml(read_text(path, largest_description), name_or_path), path.stem().string());
}

}  // namespace ridgesim
