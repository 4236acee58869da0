#include "study/scale.hpp"

#include <tbb/parallel_for.h>

#include "execute/simulator.hpp"

namespace ridgesim {
namespace {

void try_point(ScalePoint& point, const Scenario& scenario, Fidelity fidelity) {
  try {
    const Scenario sized = changed(scenario, point.settings);
    const Result result =
        simulate(sized, {.fidelity = fidelity, .remedies = false, .curve = false});
    point.scenario = sized;
    point.result = result;
    point.reason = reason_against(result);
  } catch (const InputError& error) {
    if (!point.result) point.reason = error.what();
  }
}

Bend bend_between(const Result& before, const Result& after) {
  Bend bend{after.chips, {}, 0, 0};
  for (const Rung& rung : after.gap) {
    const Bend other{after.chips, rung.cause, share_of(before, rung.cause),
                     share_of(after, rung.cause)};
    if (bend.cause.empty() ||
        other.share_after - other.share_before > bend.share_after - bend.share_before)
      bend = other;
  }
  return bend;
}

void compare_points(Scaling& scaling) {
  const Result* first = nullptr;
  const Result* previous = nullptr;
  double largest_fall = 0.02;  // Anything less is not a bend.
  const auto per_chip = [](const Result& result) {
    return result.useful_tokens_per_s() / real(result.chips);
  };
  for (ScalePoint& point : scaling.points) {
    if (!point.result || !point.result->fits() || point.result->useful_tokens_per_s() == 0)
      continue;
    const Result& result = *point.result;
    if (first == nullptr) first = previous = &result;
    point.speedup = result.useful_tokens_per_s() / first->useful_tokens_per_s();
    point.efficiency = per_chip(result) / per_chip(*first);
    if (const double fall = (per_chip(*previous) - per_chip(result)) / per_chip(*first);
        fall > largest_fall) {
      largest_fall = fall;
      scaling.bend = bend_between(*previous, result);
    }
    previous = &result;
  }
}

}  // namespace

double share_of(const Result& result, std::string_view cause) {
  const auto rung = std::ranges::find(result.gap, cause, &Rung::cause);
  return rung != result.gap.end() ? rung->time / result.time : 0;
}

Scaling scale(const Scenario& scenario, const ScaleOptions& options) {
  // A batch that is left open must still be one batch for the whole curve.
  Machine anchor = scenario.machine;
  anchor.chips = options.weak ? options.chips.front()
                              : *std::max_element(options.chips.begin(), options.chips.end());
  const Count batch = Simulator(anchor, scenario.workload, Fidelity::fast).batch();
  Scenario described = scenario;
  const ServingJob& serving = scenario.workload.job.serving;
  const bool arrivals =
      scenario.workload.job.serves() && serving.load_kind() != LoadKind::closed_loop;
  if (options.weak && arrivals && serving.load_kind() == LoadKind::trace)
    throw InputError(
        "job.trace",
        "cannot grow with the chips; leave out --weak, or give job.load=poisson and job.rate");
  if (!arrivals && !scenario.workload.graph.listed()) described.workload.job.batch = batch;
  Scenario open = described;
  open.workload.plan = options.required;
  if (open.workload.plan.order.empty()) open.workload.plan.order = scenario.workload.plan.order;

  Scaling scaling;
  scaling.points.resize(options.chips.size());
  tbb::parallel_for(std::size_t{0}, options.chips.size(), [&](std::size_t index) {
    ScalePoint& point = scaling.points[index];
    const Count chips = options.chips[index];
    point.scenario = described;
    point.settings = {{"chips", std::to_string(chips)}};
    const double growth = real(chips) / real(options.chips.front());
    if (options.weak && arrivals) {
      const auto queued = serving.requests ? serving.requests : scenario.workload.job.batch;
      if (serving.rate > 0) {
        point.settings.emplace_back("job.rate", std::to_string(serving.rate * growth));
      } else if (queued) {
        point.settings.emplace_back(
            serving.requests ? "job.requests" : "job.batch",
            std::to_string(std::llround(std::ceil(real(*queued) * growth))));
      }
    } else if (options.weak) {
      point.settings.emplace_back(
          "job.batch", std::to_string(std::max<Count>(1, batch * chips / options.chips.front())));
    }
    try_point(point, described, options.fidelity);
    if ((point.result && point.result->fits()) || described.workload.plan == open.workload.plan)
      return;
    point.replanned = true;
    try_point(point, open, options.fidelity);
  });
  compare_points(scaling);
  return scaling;
}

}  // namespace ridgesim
