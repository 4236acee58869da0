#include "api/argument_notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <ranges>

#include "api/json.hpp"
#include "base/text.hpp"
#include "input/presets.hpp"
#include "input/study_file.hpp"
#include "study/run.hpp"

namespace ridgesim::api {
namespace {

bool cannot_matter(const std::string& key, const Workload& workload) {
  static const boost::regex of_serving(
      R"(software\.(batching\..*|host\.(request|prompt_token|delivery|output_share)))");
  if (key.starts_with("published.")) return !workload.published.flops_per_chip.positive();
  return key.starts_with("chip.datasheet.") ||
         (!workload.job.serves() && boost::regex_match(key, of_serving));
}

/// A label has no effect to look for, and a plan's key is meant to hold what might be chosen
/// anyway.
bool is_worth_trying(const std::string& key) {
  static const boost::regex others(
      R"((plan|published)\..*|(.*\.)?(name|description|note|source|evidence|family))");
  return !is_reference_key(key) && !boost::regex_match(key, others);
}

FieldTable fields_with(Scenario& scenario, const std::string& key) {
  return is_workload_key(key) ? fields_of(scenario.workload) : fields_of(scenario.machine);
}

/// "auto" if the scenario has no such key.
std::string text_of_key(Scenario scenario, const std::string& key) {
  const FieldTable table = fields_with(scenario, key);
  const Field* field = find_field(table, key);
  return field != nullptr ? field->text() : "auto";
}

/// Every key at its default, with the same named parts.
Scenario defaults_like(Scenario scenario, const std::string& key) {
  Scenario usual;
  for (const Field& list : fields_with(scenario, key)) {
    if (std::holds_alternative<Field::List>(list.target) && key.starts_with(list.key + "."))
      field_at(fields_with(usual, key), list.key).set(list.text());
  }
  return usual;
}

/// The value that a key had before the argument, from a description or by default.
std::string value_before(const Inputs& inputs, const std::string& key) {
  auto earlier = inputs.entries | std::views::reverse |
                 std::views::filter([&](const Entry& entry) { return entry.key == key; }) |
                 std::views::drop(1);
  if (earlier.begin() != earlier.end()) return earlier.begin()->value;
  return text_of_key(defaults_like(inputs.scenario, key), key);
}

std::string outcome_of(const Scenario& scenario) {
  Result result = simulate(scenario, {.remedies = false, .curve = false});
  result.warnings.clear();
  return to_json(result);
}

std::vector<std::string> keys_without_effect(const Inputs& inputs,
                                             const std::vector<std::string>& keys) {
  std::vector<std::string> idle;
  std::string outcome;
  for (const std::string& key : keys) {
    const std::string before = value_before(inputs, key);
    if (before == "auto") continue;
    try {
      const Scenario without = changed(inputs.scenario, {{key, before}});
      if (text_of_key(without, key) == text_of_key(inputs.scenario, key)) continue;
      if (outcome.empty()) outcome = outcome_of(inputs.scenario);
      if (outcome_of(without) == outcome) idle.push_back(key);
    } catch (const InputError&) {
      // The run cannot do without it.
      continue;
    }
  }
  return idle;
}

}  // namespace

std::vector<std::string> repeated_kind_notes(const Entries& entries) {
  std::vector<std::string> notes;
  for (auto named = entries.begin(); named != entries.end(); ++named) {
    if (!named->key.ends_with(".kind") || find_entry(entries, named->key) != &*named ||
        is_in_preset(named->where))
      continue;
    const auto before = [&](const std::string& key, Entries::const_iterator end) -> const Entry* {
      const auto found = std::find_if(std::make_reverse_iterator(end), entries.rend(),
                                      [&](const Entry& entry) { return entry.key == key; });
      return found != entries.rend() ? &*found : nullptr;
    };
    const Entry* had = before(named->key, named);
    if (had == nullptr || lower(had->value) != lower(named->value)) continue;
    const std::string kinds_file = "/" + lower(named->value) + ".yaml";
    std::vector<std::string> reset;
    for (auto own = entries.begin() + (had - entries.data()); own != named; ++own) {
      if (!own->where.file.ends_with(kinds_file) || find_entry(entries, own->key) != &*own)
        continue;
      if (const Entry* old = before(own->key, own); old != nullptr && old->value != own->value)
        reset.push_back(fmt::format("{} from {} to {}", own->key, old->value, own->value));
    }
    if (!reset.empty())
      notes.push_back(
          fmt::format("{} was {} already, and naming it again changes {}; leave it "
                      "out to keep the machine's own figures",
                      named->key, named->value, join(reset)));
  }
  return notes;
}

std::vector<std::string> argument_notes(const Inputs& inputs, const Result& result, bool try_each) {
  static const boost::regex grouped(R"(\d{1,3}(,[1-9]\d\d)+)");
  std::vector<std::string> notes = repeated_kind_notes(inputs.entries);
  std::vector<std::string> idle;
  std::vector<std::string> untried;
  for (const auto& setting : inputs.settings) {
    const std::string& key = setting.first;
    if (boost::regex_match(setting.second, grouped) && !key.ends_with("name"))
      notes.push_back(
          fmt::format("{}={} is read as one number; to try several, use `ridgesim sweep`", key,
                      setting.second));
    const bool noted = std::ranges::any_of(
        result.warnings, [&](const auto& own) { return own.find(key) != std::string::npos; });
    if (cannot_matter(key, inputs.scenario.workload)) {
      idle.push_back(key);
    } else if (try_each && !noted && is_worth_trying(key)) {
      untried.push_back(key);
    }
  }
  constexpr std::size_t most_tried = 12;
  untried.resize(std::min(untried.size(), most_tried));
  std::ranges::move(keys_without_effect(inputs, untried), std::back_inserter(idle));
  if (!idle.empty()) notes.push_back("no effect on this run: " + join(idle));
  return notes;
}

}  // namespace ridgesim::api
