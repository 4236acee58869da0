#include "study/scenario.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace ridgesim {

bool is_workload_key(std::string_view key) {
  const std::string root(key.substr(0, key.find('.')));
  // A misspelt root goes to the description that it is nearest to, which then suggests the cure.
  const std::vector<std::string> workload{"model", "job", "plan", "published", "graph"};
  std::vector<std::string> roots{"chip",        "chips",    "network", "software",
                                 "reliability", "facility", "name",    "description"};
  roots.insert(roots.end(), workload.begin(), workload.end());
  if (root == key && std::ranges::count(roots, root) == 0) {
    Workload usual;
    if (std::ranges::any_of(fields_of(usual),
                            [&](const Field& field) { return field.key.ends_with("." + root); }))
      return true;
  }
  const std::string meant =
      std::find(roots.begin(), roots.end(), root) != roots.end() ? root : nearest(root, roots);
  return std::find(workload.begin(), workload.end(), meant) != workload.end();
}

Scenario changed(const Scenario& scenario, const Settings& settings) {
  Scenario copy = scenario;
  const FieldTable machine = fields_of(copy.machine);
  const FieldTable workload = fields_of(copy.workload);
  for (const auto& [key, value] : settings)
    field_at(is_workload_key(key) ? workload : machine, key).set(value);
  check(copy.machine);
  check(copy.workload);
  return copy;
}

Tunable::Tunable(Scenario scenario, const Settings& keys) : scenario_(std::move(scenario)) {
  const FieldTable machine = fields_of(scenario_.machine);
  const FieldTable workload = fields_of(scenario_.workload);
  for (const auto& [key, value] : keys)
    bound_.push_back(field_at(is_workload_key(key) ? workload : machine, key));
}

const Scenario& Tunable::set(const Settings& settings) {
  for (std::size_t index = 0; index < bound_.size(); ++index)
    bound_[index].set(settings[index].second);
  check(scenario_.machine);
  check(scenario_.workload);
  return scenario_;
}

std::string to_string(const Settings& settings) {
  std::vector<std::string> pairs;
  for (const auto& [key, value] : settings) pairs.push_back(key + "=" += value);
  return join(pairs, " ");
}

}  // namespace ridgesim
