#include "sweep/idle_axes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace ridgesim {
namespace {

bool changes_nothing(const std::string& key, const std::vector<Summary>& points) {
  std::map<std::tuple<std::string, std::string, std::string, Settings>, const Summary*> first_like;
  bool compared = false;
  for (const Summary& row : points) {
    Settings others = row.settings;
    if (std::erase_if(others, [&](const auto& setting) { return setting.first == key; }) == 0)
      continue;
    const auto [first, added] =
        first_like.try_emplace({row.label, row.machine, row.workload, std::move(others)}, &row);
    if (added) continue;
    if (first->second->figures != row.figures || first->second->reason != row.reason) return false;
    compared |= !row.plan.empty() && first->second->settings != row.settings;
  }
  return compared;
}

}  // namespace

std::vector<std::string> idle_axes(const SweepSpace& space, const std::vector<Summary>& points) {
  std::set<std::string> keys;
  for (const SweepCase& own : space.cases) {
    for (const Axis& axis : own.axes) {
      if (space.samples == 0 && axis.values.size() > 1) keys.insert(axis.key);
    }
  }
  std::vector<std::string> idle(keys.begin(), keys.end());
  std::erase_if(idle, [&](const std::string& key) { return !changes_nothing(key, points); });
  return idle;
}

}  // namespace ridgesim
