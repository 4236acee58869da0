#include "design/cautions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "design/optimiser.hpp"

namespace ridgesim {
namespace {

Summary row_with(const DesignSpace& space, const Goal& goal, Levels design, std::size_t knob,
                 std::size_t level) {
  design[knob] = level;
  std::vector<Evaluation> one;
  evaluate(space, local_simulator(space), {&design, 1}, one);
  return row_of(space, goal, one.front());
}

bool is_hardware_key(const std::string& key) {
  return key.starts_with("chip.") || key.starts_with("network.");
}

bool costs_nothing(const DesignSpace& space, const Goal& goal, const Levels& best,
                   std::size_t knob) {
  const Summary low = row_with(space, goal, best, knob, 0);
  const Summary high = row_with(space, goal, best, knob, space.knobs()[knob].values.size() - 1);
  return std::ranges::all_of(std::array{"area_mm2", "system_cost_usd"}, [&](const char* name) {
    const Figure figure(name, "");
    return figure.of(low) && figure.of(low) == figure.of(high);
  });
}

}  // namespace

std::vector<std::string> cautions_about_kinds(const Settings& start, const Settings& best) {
  std::vector<std::string> cautions;
  for (const auto& setting : start) {
    const auto& [key, value] = setting;
    if (is_hardware_key(key) && key.ends_with(".kind") && !key.starts_with("chip.cores.") &&
        std::ranges::count(best, setting) > 0)
      cautions.push_back(fmt::format(
          "{}={} gives that kind's standard figures, which may not be the starting chip's; hold "
          "any that must stay",
          key, value));
  }
  return cautions;
}

std::vector<std::string> cautions_about(const DesignSpace& space, const Goal& goal,
                                        const std::vector<Evaluation>& evaluations,
                                        const Levels& best) {
  const std::vector<Verdict> verdicts = verdicts_of(space, goal, evaluations);
  const auto was_feasible = [&](std::size_t knob, std::size_t level) {
    for (std::size_t index = 0; index < verdicts.size(); ++index) {
      if (evaluations[index].design[knob] == level && verdicts[index].feasible()) return true;
    }
    return false;
  };
  std::vector<std::string> cautions;
  std::vector<std::string> free_keys;
  for (std::size_t index = 0; index < best.size(); ++index) {
    const Knob& knob = space.knobs()[index];
    if (knob.ordered()) {
      // A faster clock takes a higher voltage, and so costs energy.
      if (is_hardware_key(knob.key) && !knob.key.ends_with("clock") &&
          costs_nothing(space, goal, best, index))
        free_keys.push_back(knob.key);
      continue;
    }
    for (std::size_t level = 0; level < knob.values.size(); ++level) {
      if (was_feasible(index, level)) continue;
      if (const std::string why = row_with(space, goal, best, index, level).reason; !why.empty())
        cautions.push_back(fmt::format(
            "no design with {}={} was feasible, and the best design with it is not ({}); give the "
            "keys that it depends on a range too",
            knob.key, knob.values[level], why));
    }
  }
  if (!free_keys.empty())
    cautions.push_back(fmt::format(
        "these keys cost no area and no money in the model, so the search gets them for nothing "
        "and its lead is overstated; hold them at what can be built: {}",
        join(free_keys)));
  return cautions;
}

}  // namespace ridgesim
