#include "design/lead.hpp"

#include <algorithm>
#include <cmath>

#include "study/run.hpp"
#include "study/uncertainty.hpp"

namespace ridgesim {
namespace {

Settings values_at_start(const DesignSpace& space, const DesignSpace& origin,
                         const Levels& chosen) {
  Scenario start = origin.scenario_of(chosen, 0);
  const FieldTable fields = fields_of(start.machine);
  const Settings searched = origin.settings_of(chosen);
  Settings values;
  for (const Knob& knob : space.knobs()) {
    const auto own = std::ranges::find(searched, knob.key, &Settings::value_type::first);
    const Field* field = find_field(fields, knob.key == "chip" ? "chip.name" : knob.key);
    values.emplace_back(knob.key, own != searched.end() ? own->second
                                  : field != nullptr    ? field->text()
                                                        : "");
  }
  return values;
}

// The workloads' errors are taken to move together, which gives the wider interval.
double width_of_lead(const DesignSpace& space, const Levels& best, const DesignSpace& origin,
                     const Levels& start, Basis basis) {
  const Evidence& evidence = *space.mix().evidence;
  const auto run = [&](const Scenario& scenario) {
    Result result = simulate(scenario, {.operators = false, .remedies = false, .curve = false});
    result.interval = intervals_of(evidence, scenario, result);
    return result;
  };
  double width = 0;
  for (std::size_t member = 0; member < space.weights().size(); ++member) {
    // NOLINTBEGIN(performance-unnecessary-copy-initialization): a space reuses what it returns.
    const Scenario before = origin.scenario_of(start, member);
    const Scenario after = space.scenario_of(best, member);
    // NOLINTEND(performance-unnecessary-copy-initialization)
    width += space.weights()[member] *
             ratio_width(evidence, basis, before, run(before), after, run(after));
  }
  return width;
}

}  // namespace

Lead lead_of(const DesignSpace& space, const Goal& goal, const Evaluation& best,
             const DesignSpace& origin, const DesignSimulator& on_origin, Count seed) {
  // The starting chip's area and cost are what they are, but its batch must meet a latency limit.
  const Objective& aim = goal.objectives.front();
  Goal own{{aim}, goal.constraints};
  std::erase_if(own.constraints, [](const Constraint& constraint) {
    return constraint.figure.basis() == Basis::machine && constraint.figure.name() != "chips";
  });
  constexpr Count length = 256;
  std::vector<Evaluation> tried;
  optimise(origin, own, on_origin, length, seed, tried);

  Lead lead{.start = tried[best_of(origin, own, tried)]};
  lead.objection = row_of(origin, goal, lead.start).reason;
  if (std::ranges::any_of(lead.start.runs, [](const Summary& run) { return run.plan.empty(); }))
    return lead;
  lead.start_values = values_at_start(space, origin, lead.start.design);
  const double before = mean_of(origin, lead.start, aim.figure).value_or(0);
  if (before <= 0 || !judge(origin, own, lead.start).runs) return lead;

  const double ratio = mean_of(space, best, aim.figure).value_or(0) / before;
  const double width =
      width_of_lead(space, best.design, origin, lead.start.design, aim.figure.basis());
  lead.ratio = ratio;
  lead.interval = {ratio * std::exp(-width), ratio * std::exp(width)};
  lead.survives = aim.maximize ? lead.interval.low > 1 : lead.interval.high < 1;
  return lead;
}

}  // namespace ridgesim
