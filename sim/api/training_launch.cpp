#include "api/training_launch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/json.hpp"
#include "api/json_value.hpp"
#include "input/presets.hpp"

namespace ridgesim::api {
namespace {

Inputs training_inputs(const Source& machine, const Source& workload, Entries overrides,
                       TrainingStack stack) {
  const auto supply = [&](const char* key, const char* value) {
    if (find_entry(overrides, key) == nullptr)
      overrides.insert(overrides.begin(), {key, value, {"--emit"}});
  };
  const bool titan = stack == TrainingStack::torchtitan;
  if (find_entry(workload.entries, "job.kind") == nullptr) supply("job.kind", "train");
  const Entry* launched = find_entry(workload.entries, "launch.software");
  const bool same_stack = launched != nullptr && launched->value.starts_with("torch") == titan;
  if (!same_stack && find_entry(machine.entries, "software.name") == nullptr &&
      find_entry(overrides, "software") == nullptr) {
    // torchtitan keeps and reduces its gradients in fp32.
    if (titan) supply("software.gradient_dtype", "fp32");
    if (titan) supply("software.reduction_dtype", "fp32");
    supply("software", titan ? "torch-compile" : "megatron");
  }
  Inputs inputs = load_located(machine, workload, overrides);
  const Workload& own = inputs.scenario.workload;
  if (own.job.kind != JobKind::train || own.graph.given())
    throw InputError("emit",
                     "is for training a transformer; give a model with job.kind=train, or use "
                     "`ridgesim deploy --emit` for serving");
  return inputs;
}

/// A stack that knows a model by its name must not be given the name of a shape that was changed.
Scenario with_true_name(Scenario scenario) {
  Model& model = scenario.workload.model;
  if (find_preset(model.name, {"models"}) != nullptr && load_workload(model.name).model != model)
    model.name += " (changed)";
  return scenario;
}

}  // namespace

LaunchedSearch search_and_launch(const Source& machine, const Source& workload,
                                 const Overrides& overrides, TrainingStack stack, std::size_t keep,
                                 Fidelity fidelity) {
  LaunchedSearch found{training_inputs(machine, workload, parse_overrides(overrides), stack)};
  const Scenario& scenario = found.inputs.scenario;
  std::vector<Point>& points = found.search.points;
  std::string objection;
  // The search knows less than the stack does of what it can run, so it may have to look further.
  constexpr std::size_t furthest = 1000;
  for (std::size_t asked = keep; points.size() < keep; asked *= 8) {
    found.search = search(found.inputs, asked, fidelity);
    if (!found.search.ranking.fits) return found;
    const bool all_seen = points.size() < asked || asked >= furthest;
    std::erase_if(points, [&](const Point& point) {
      if (!point.result) return true;
      const auto why = objection_to(stack, scenario.workload.model, point.result->plan);
      if (why && objection.empty()) objection = *why;
      return why.has_value();
    });
    if (all_seen) break;
  }
  if (points.empty())
    throw InputError("emit", fmt::format("{} can run none of the best plans that fit, since {}; "
                                         "change the plan's keys or the chips",
                                         name(stack), objection));
  points.resize(std::min(points.size(), keep));
  if (const auto& best = points.front().result)
    found.launch = training_launch(stack, with_true_name(scenario), *best);
  return found;
}

std::string to_json(const LaunchedSearch& found) {
  Json json = Json::parse(to_json(found.search));
  json["launch"] = found.launch.empty() ? Json() : Json(found.launch);
  return dump(json);
}

}  // namespace ridgesim::api
