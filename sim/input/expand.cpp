#include "input/expand.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "input/hugging_face/config.hpp"
#include "input/hugging_face/hub.hpp"
#include "input/model_import.hpp"
#include "input/pool_hardware.hpp"
#include "input/request_trace.hpp"
#include "input/text_file.hpp"
#include "input/yaml_reader.hpp"
#include "machine/chip.hpp"

namespace ridgesim {
namespace {

namespace fs = std::filesystem;

Folders folders_of(Side side) {
  if (side == Side::workload) return {"jobs", "models"};
  return {"systems", "chips", "software", "families"};
}

/// A document's own entries, before expansion.
struct Document {
  std::string name;
  std::string identity;
  fs::path folder;
  Entries entries;
};

[[noreturn]] void fail_to_find(const Entry& reference, const Folders& folders) {
  const std::string& name = reference.value;
  const auto fail = [&](const std::string& message) {
    return InputError(reference.where, reference.key, message);
  };
  if (name.find('/') != std::string::npos || name.ends_with(".yaml") || name.ends_with(".json") ||
      name.ends_with(".yml") || is_model_file(name)) {
    throw fail(fmt::format("there is no file '{}'; check the path", name));
  }
  for (const Preset& preset : presets()) {
    constexpr auto internal = words("model-types", "profiles", "validation", "dies");
    if (preset.name() != lower(name) || std::ranges::count(internal, preset.folder()) > 0) continue;
    throw fail(fmt::format(
        "'{}' is one of the {}, and this needs one of the {}{}", name, preset.folder(),
        join(folders, " or "),
        reference.key.empty() ? "; the machine comes first and the workload second" : ""));
  }
  throw fail(fmt::format("no preset or file is named '{}'; {}", name,
                         suggestion(name, preset_names(folders))));
}

/// A file of that name wins, as a preset does.
bool names_hub_model(const std::string& name, const Folders& folders, const fs::path& folder) {
  std::error_code ignored;
  return std::ranges::count(folders, "models") > 0 && name.find('/') != std::string::npos &&
         !fs::exists(folder / name, ignored) && is_hub_id(name);
}

Document open_document(const Entry& reference, const Folders& folders, const fs::path& folder) {
  if (const Preset* preset = find_preset(reference.value, folders)) {
    const std::string path(preset->path);
    return {std::string(preset->name()), path, {}, entries_of(*preset)};
  }
  fs::path path = (folder / reference.value).lexically_normal();
  std::error_code ignored;
  const bool on_hub = names_hub_model(reference.value, folders, folder);
  if (on_hub) path = hub_folder(reference.value);
  if (reference.value.empty() || !fs::exists(path, ignored)) fail_to_find(reference, folders);
  if (fs::is_directory(path, ignored)) path /= "config.json";
  if (is_model_file(path) && std::ranges::count(folders, "models") == 0)
    throw InputError(reference.where, reference.key,
                     fmt::format("'{}' is a model, and this needs one of the {}; the machine comes "
                                 "first and the workload second",
                                 reference.value, join(folders, " or ")));
  const std::string text =
      is_model_file(path) ? import_model(path) : read_text(path, largest_description);
  const fs::path full = fs::absolute(path).lexically_normal();
  Document document{
      on_hub ? reference.value
             : (path.filename() == "config.json" ? full.parent_path().filename() : path.stem())
                   .string(),
      fs::weakly_canonical(full, ignored).string(),
      path.parent_path(),
      {}};
  // The files beside a config belong to it only in a checkpoint's own folder.
  const auto checkpoint =
      path.filename() == "config.json" ? std::optional(path.parent_path()) : std::nullopt;
  document.entries = is_hf_config(text, path.string())
                         ? read_hf_config(text, path.string(), checkpoint)
                         : read_yaml(text, path.string());
  return document;
}

bool taken_in_part(const std::string& key) {
  static const std::set<std::string> keys = [] {
    std::set<std::string> found;
    MemoryTier tier;
    for (const Field& field : fields_of(tier)) found.insert(field.key);
    constexpr std::string_view base = "base.process.";
    Silicon silicon;
    for (const Field& field : fields_of(silicon)) {
      if (field.key.starts_with(base)) found.insert(field.key.substr(base.size()));
    }
    return found;
  }();
  return keys.contains(key);
}

class Expander {
 public:
  explicit Expander(Side side) : side_(side) {}

  Entries load(const Entry& reference, const Folders& folders, const fs::path& folder) {
    return expand(open_document(reference, folders, folder), reference);
  }

  Entries expand(const Document& document, const Entry& reference) {
    constexpr std::size_t longest_chain = 32;
    constexpr int most_documents = 500;
    if (std::find(chain_.begin(), chain_.end(), document.identity) != chain_.end()) {
      throw InputError(reference.where, reference.key,
                       fmt::format("'{}' leads back to itself; break the loop", reference.value));
    }
    if (chain_.size() == longest_chain || ++documents_ > most_documents) {
      throw InputError(reference.where, reference.key,
                       "refers to too many descriptions in a chain; merge some");
    }
    // A description, and each part that it changes, takes the file's name unless it gives one.
    const Location top{document.entries.empty() ? document.identity
                                                : document.entries.front().where.file};
    Entries own{{"name", document.name, top}, {"description", "", top}};
    for (const std::string part : {"chip", "software", "model"}) {
      const bool only_part = part != "software" || (!has_prefix(document.entries, "chip") &&
                                                    !has_prefix(document.entries, "network"));
      if (has_prefix(document.entries, part + ".") && only_part)
        own.push_back({part + ".name", document.name, top});
    }
    own.insert(own.end(), document.entries.begin(), document.entries.end());
    Entries entries;
    chain_.push_back(document.identity);
    append(entries, std::move(own), document.folder);
    chain_.pop_back();
    return entries;
  }

  void append(Entries& entries, Entries own, const fs::path& folder) {
    std::vector<std::pair<std::string_view, Entries>> pools;
    for (const std::string_view group : pool_groups) {
      if (side_ == Side::workload) pools.emplace_back(group, take_pool_entries(own, group));
    }
    append_own(entries, own, folder);
    for (const auto& [group, changes] : pools) {
      if (!changes.empty()) append_pool(entries, group, changes, folder);
    }
  }

 private:
  /// A pool's hardware expands as a machine's does. Naming its chip starts it afresh.
  static void append_pool(Entries& entries, std::string_view group, const Entries& changes,
                          const fs::path& folder) {
    Entries hardware = take_pool_entries(entries, group);
    if (find_entry(changes, "chip") != nullptr) hardware.clear();
    try {
      Expander(Side::machine).append_own(hardware, changes, folder);
    } catch (const InputError& error) {
      throw under_group(error, group);
    }
    for (Entry& entry : hardware) entries.emplace_back(std::move(entry)).key.insert(0, group);
  }

  // References go first, so that a document's own keys override them wherever they stand.
  void append_own(Entries& entries, const Entries& own, const fs::path& folder) {
    for (const Entry& entry : own) {
      if (entry.key != "extends") continue;
      for (const std::string& name : names_in(entry, folder)) {
        const Entries base = load({entry.key, name, entry.where}, folders_of(side_), folder);
        entries.insert(entries.end(), base.begin(), base.end());
      }
    }
    for (const Entry& entry : own) {
      if (const std::string part = part_named_by(entry.key); !part.empty())
        replace_part(entries, part, entry, find_entry(own, "network") != nullptr, folder);
    }
    for (const Entry& entry : own) {
      if (entry.arranges) entries.push_back(entry);
    }
    for (const Entry& entry : own) {
      if (entry.key.ends_with(".link.kind")) fill_kind(entries, entry, "links");
      if (entry.key == "chip.memory.kind") fill_kind(entries, entry, "memories");
      if (entry.key == "chip.silicon.process.kind") fill_kind(entries, entry, "processes");
      if (entry.key == "chip.die_link.kind") fill_kind(entries, entry, "die-links");
      if (entry.key == "chip.silicon.base.process.kind")
        fill_kind(entries, entry, "processes", true);
      if (entry.key.starts_with("chip.memory_tiers.") && entry.key.ends_with(".kind"))
        fill_kind(entries, entry, "memories", true);
    }
    for (const Entry& entry : own) {
      if (entry.key == "job.trace" && !holds_requests(entry.value)) {
        RequestTrace trace = read_request_trace(entry.value, folder);
        entries.push_back({entry.key, std::move(trace.rows), entry.where});
        entries.push_back({"job.failed_requests", std::to_string(trace.failed), entry.where});
      } else if (entry.key != "extends" && !entry.arranges && part_named_by(entry.key).empty()) {
        entries.push_back(entry);
      }
    }
  }

  [[nodiscard]] std::string part_named_by(const std::string& key) const {
    const std::string part = key.ends_with(".extends") ? key.substr(0, key.rfind('.')) : key;
    const bool known =
        side_ == Side::workload ? part == "model" : part == "chip" || part == "software";
    return known ? part : "";
  }

  /// A chip brings its usual network to a machine that has none of its own.
  void replace_part(Entries& entries, const std::string& part, const Entry& reference,
                    bool own_network, const fs::path& folder) {
    const Folders folders =
        part == "model" ? Folders{"models"}
                        : (part == "chip" ? Folders{"chips", "families"} : Folders{"software"});
    const Entries source = load(reference, folders, folder);
    if (!has_prefix(source, part + ".")) {
      throw InputError(
          reference.where, reference.key,
          fmt::format("'{}' describes no {}; name one that does", reference.value, part));
    }
    const bool brings_network =
        part == "chip" && !own_network && find_entry(entries, "network") == nullptr;
    std::erase_if(entries, [&](const Entry& entry) { return entry.key.starts_with(part + "."); });
    for (const Entry& entry : source) {
      if (entry.key.starts_with(part + ".") || (brings_network && entry.key.starts_with("network")))
        entries.push_back(entry);
    }
  }

  /// A memory tier and a base die take `only_some` of their kind's keys.
  static void fill_kind(Entries& entries, const Entry& reference, std::string_view folder,
                        bool only_some = false) {
    if (reference.value.empty()) return;
    const Preset* preset = find_preset(reference.value, {folder});
    if (preset == nullptr) {
      throw InputError(reference.where, reference.key,
                       fmt::format("unknown kind '{}'; {}", reference.value,
                                   suggestion(reference.value, preset_names({folder}))));
    }
    const std::string group = reference.key.substr(0, reference.key.rfind('.') + 1);
    for (const Entry& entry : entries_of(*preset)) {
      if (entry.key != "description" && (!only_some || taken_in_part(entry.key)))
        entries.push_back({group + entry.key, entry.value, entry.where});
    }
  }

  Side side_;
  std::vector<std::string> chain_;
  int documents_ = 0;
};

}  // namespace

std::vector<std::string> names_in(const Entry& entry, const fs::path& folder) {
  const auto parts = [&](const std::string& text) {
    std::error_code ignored;
    return !text.empty() && fs::exists(folder / text, ignored) ? std::vector{text}
                                                               : split(text, ",");
  };
  std::vector<std::string> names;
  for (const std::string& item : entry.items.empty() ? std::vector{entry.value} : entry.items)
    std::ranges::move(parts(item), std::back_inserter(names));
  return names;
}

Side side_of(const std::string& name_or_path) {
  Folders folders = folders_of(Side::machine);
  for (const std::string_view folder : folders_of(Side::workload)) folders.push_back(folder);
  Entry reference{"", name_or_path, {}};
  fs::path folder;
  constexpr int longest_chain = 32;
  for (int depth = 0; depth < longest_chain; ++depth) {
    if (is_model_file(reference.value) || names_hub_model(reference.value, folders, folder))
      return Side::workload;
    const Document document = open_document(reference, folders, folder);
    for (const char* root : {"model", "job", "plan", "graph"}) {
      if (has_prefix(document.entries, root)) return Side::workload;
    }
    const Entry* base = find_entry(document.entries, "extends");
    folder = document.folder;
    if (base == nullptr || names_in(*base, folder).empty()) break;
    reference = {base->key, names_in(*base, folder).front(), base->where};
  }
  return Side::machine;
}

Entries load_entries(const std::string& name_or_path, Side side,
                     const std::filesystem::path& folder) {
  return Expander(side).load({"", name_or_path, {}}, folders_of(side), folder);
}

Entries expand_entries(const Entries& own, const std::string& name, Side side) {
  return Expander(side).expand({name, name, {}, own}, {});
}

void append_expanded(Entries& entries, const Entries& own, Side side,
                     const std::filesystem::path& folder) {
  Expander(side).append(entries, own, folder);
}

}  // namespace ridgesim
