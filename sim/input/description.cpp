#include "input/description.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "input/expand.hpp"
#include "input/graph_reader.hpp"
#include "input/launch_keys.hpp"
#include "input/pool_hardware.hpp"
#include "input/presets.hpp"

namespace ridgesim {
namespace {

/// Whether an entry is about a part that a later list has dropped.
bool dropped(const Entries& entries, const std::vector<std::size_t>& lists, std::size_t index) {
  const std::string& key = entries[index].key;
  return std::any_of(lists.begin(), lists.end(), [&](std::size_t later) {
    const Entry& list = entries[later];
    if (later <= index || !key.starts_with(list.key + ".")) return false;
    const std::string part =
        key.substr(list.key.size() + 1, key.find('.', list.key.size() + 1) - list.key.size() - 1);
    const std::vector<std::string> kept = split(list.value, ",");
    return std::find(kept.begin(), kept.end(), part) == kept.end();
  });
}

/// A memory tier needs no list: naming one of its keys makes it.
std::optional<Entry> tier_list(const Entries& entries) {
  constexpr std::string_view prefix = "chip.memory_tiers.";
  const std::string key(prefix.substr(0, prefix.size() - 1));
  std::vector<std::string> names;
  std::optional<Entry> list;
  for (const Entry& entry : entries) {
    if (entry.arranges && entry.key == key) {
      names = split(entry.value, ",");
      list.reset();
    }
    const std::size_t end = entry.key.find('.', prefix.size());
    if (!entry.key.starts_with(prefix) || end == std::string::npos) continue;
    const std::string name = entry.key.substr(prefix.size(), end - prefix.size());
    if (std::ranges::count(names, name) > 0) continue;
    names.push_back(name);
    list = Entry{key, join(names, ","), entry.where, true};
  }
  return list;
}

template <class Description>
void check_located(const Description& description, const Entries& entries) {
  try {
    check(description);
  } catch (const InputError& error) {
    throw located(error, entries);
  }
}

/// Where the nearest group around a key was last written. The place is empty if there is none.
Location nearest_group(std::string group, const Entries& entries, bool skip_presets) {
  for (; !group.empty();
       group.resize(group.rfind('.') == std::string::npos ? 0 : group.rfind('.'))) {
    for (const Entry& entry : entries | std::views::reverse) {
      if (!entry.key.starts_with(group + ".") || entry.key == group + ".name" ||
          entry.where.file.empty())
        continue;
      if (!skip_presets || !is_in_preset(entry.where)) return entry.where;
    }
  }
  return {};
}

}  // namespace

void apply(const Entries& entries, const std::function<FieldTable()>& table) {
  std::vector<std::size_t> lists;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].arranges) lists.push_back(index);
  }
  FieldTable fields = table();
  for (const std::size_t index : lists) {
    const Field* field = find_field(fields, entries[index].key);
    if (field == nullptr || !std::holds_alternative<Field::List>(field->target)) continue;
    field->set(entries[index].value);
    fields = table();
  }

  std::unordered_map<std::string_view, const Field*> by_key;
  for (const Field& field : fields) by_key.emplace(field.key, &field);
  std::unordered_set<std::string_view> given;
  std::vector<Problem> problems;
  constexpr std::size_t most_problems = 30;
  for (std::size_t index = 0; index < entries.size() && problems.size() < most_problems; ++index) {
    const Entry& entry = entries[index];
    if (dropped(entries, lists, index)) continue;
    try {
      const auto found = by_key.find(entry.key);
      const Field& field = found != by_key.end() ? *found->second : field_at(fields, entry.key);
      given.insert(field.key);
      if (entry.items.size() > 1 && !field.is_text() && entry.value == join(entry.items, ","))
        throw InputError(entry.key,
                         "is a list, and takes one value; to try each, use `ridgesim sweep` or put "
                         "the list under `sweep` in a study");
      if (!std::holds_alternative<Field::List>(field.target)) {
        field.set(entry.value);
      } else if (!entry.arranges) {
        throw InputError(entry.key,
                         "is a list of named parts; write one in a file, or set a key such as " +
                             entry.key + ".NAME.KEY");
      }
    } catch (const InputError& error) {
      problems.push_back({entry.where, entry.key, error.problems().front().message});
    }
  }
  // A key that is missing because it is misspelt has been reported already.
  const bool misspelt = !problems.empty();
  for (const Field& field : fields) {
    if (!field.is_required || given.contains(field.key) || misspelt) continue;
    problems.push_back(
        {{},
         field.key,
         "is missing; give " + field.range() + " (" + std::string(field.help) + ")"});
  }
  if (!problems.empty()) throw located(InputError(problems), entries);
}

InputError located(const InputError& error, const Entries& entries) {
  std::vector<Problem> problems = error.problems();
  for (Problem& problem : problems) {
    if (!problem.where.file.empty() || problem.key.empty()) continue;
    if (const Entry* exact = find_entry(entries, problem.key)) {
      problem.where = exact->where;
      continue;
    }
    problem.where = nearest_group(problem.key, entries, true);
    if (problem.where.file.empty()) problem.where = nearest_group(problem.key, entries, false);
  }
  return InputError(problems);
}

Entries with_default_software(Entries entries, JobKind kind) {
  const Entry* named = find_entry(entries, "software.name");
  if (named != nullptr) return entries;
  const bool training = kind == JobKind::train;
  const Entry* chosen =
      find_entry(entries, training ? "chip.software.train" : "chip.software.infer");
  const Chip defaults;
  const std::string& usual = training ? defaults.training_software : defaults.inference_software;
  Entries software;
  append_expanded(software,
                  {{"software", chosen != nullptr ? chosen->value : usual,
                    chosen != nullptr ? chosen->where : Location{}}},
                  Side::machine);
  entries.insert(entries.begin(), software.begin(), software.end());
  return entries;
}

Machine make_machine(const Entries& entries) {
  if (const std::optional<Entry> list = tier_list(entries)) {
    Entries listed = entries;
    listed.push_back(*list);
    return make_machine(listed);
  }
  // A part that is described but not counted would silently be absent.
  for (const auto& [part, count] :
       {std::pair("chip.cores.tensor_units.", "count"), {"chip.memory.", "stacks"}}) {
    const std::string prefix = part;
    const bool described = std::any_of(entries.begin(), entries.end(), [&](const Entry& entry) {
      return entry.key.starts_with(prefix);
    });
    if (!described || find_entry(entries, prefix + count) != nullptr) continue;
    Machine scratch;
    ridgesim::apply(entries, [&] { return fields_of(scratch); });  // A misspelling says more.
    throw located(InputError(prefix + count, "is missing; say how many there are, or 0 for none"),
                  entries);
  }
  Machine machine;
  ridgesim::apply(entries, [&] { return fields_of(machine); });
  check_located(machine, entries);
  return machine;
}

Workload make_workload(const Entries& entries) {
  Workload workload{.graph = read_graph_parts(entries)};
  Entries rest;
  for (const Entry& entry : entries) {
    if (is_graph_part(entry)) continue;
    if (workload.graph.given() && entry.key.starts_with("model.") && entry.key != "model.name")
      throw InputError(entry.where, entry.key,
                       "a graph stands in for the model; remove one or the other");
    if (workload.graph.listed() && entry.key.starts_with("plan."))
      throw InputError(
          entry.where, entry.key,
          "a list of operators stands in for the model and the plan; remove one or the other");
    rest.push_back(entry);
  }
  take_launch_entries(rest);
  std::optional<PoolHardware> prefill = take_pool_hardware(rest, "job.prefill.");
  std::optional<PoolHardware> experts = take_pool_hardware(rest, "job.experts.");
  ridgesim::apply(rest, [&] {
    FieldTable table;
    declare(Fields(table, "", /*parts=*/false), workload);
    return table;
  });
  ServingJob& serving = workload.job.serving;
  if (prefill && find_entry(rest, "job.prefill.chips") == nullptr)
    serving.prefill.chips = automatic_count;
  serving.prefill.hardware = std::move(prefill);
  serving.experts.hardware = std::move(experts);
  check_located(workload, entries);
  return workload;
}

}  // namespace ridgesim
