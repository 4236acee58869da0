#include "study/benches.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <map>

#include "base/error.hpp"
#include "study/run.hpp"
#include "study/uncertainty.hpp"

namespace ridgesim {

struct Benches::Threads {
  tbb::enumerable_thread_specific<std::map<const Scenario*, Tunable>> by_variant;
};

Sweeper::Site site_at(const SweepCase& own, std::span<const std::size_t> values) {
  Sweeper::Site site{&own, nullptr, {}, own.settings};
  std::size_t variant = 0;
  for (std::size_t number = 0; number < own.axes.size(); ++number) {
    const Axis& axis = own.axes[number];
    site.settings.emplace_back(axis.key, axis.values.at(values[number]));
    if (axis.loaded) {
      variant = variant * axis.values.size() + values[number];
    } else {
      site.changes.push_back(site.settings.back());
    }
  }
  site.variant = &own.variants[variant];
  return site;
}

std::string reason_for(const Constraint& broken, const Summary& row) {
  return broken.figure.of(row) ? "breaks " + broken.text : broken.figure.absence();
}

Benches::Benches() : threads_(std::make_unique<Threads>()) {}

Benches::~Benches() = default;

const Scenario& Benches::scenario_at(const Sweeper::Site& site) {
  auto& bound = threads_->by_variant.local();
  constexpr std::size_t most_kept = 64;
  if (bound.size() >= most_kept && !bound.contains(site.variant)) bound.clear();
  return bound.try_emplace(site.variant, *site.variant, site.changes)
      .first->second.set(site.changes);
}

Summary Benches::evaluate(const SweepSpace& space, const Sweeper::Site& site) {
  Point point{site.settings, {}, {}};
  try {
    const Scenario& scenario = scenario_at(site);
    point.result = simulate(
        scenario, {space.fidelity, nullptr, space.detail, false, false, space.sensitivity});
    const std::vector<Obstacle>& obstacles = point.result->economics.obstacles;
    point.reason = obstacles.empty() ? reason_against(*point.result)
                                     : "cannot be built: " + std::string(obstacles.front().limit);
    if (space.evidence != nullptr)
      point.result->interval = intervals_of(*space.evidence, scenario, *point.result);
  } catch (const InputError& error) {
    point.reason = error.what();
  }
  Summary row = summary_of(point, threads_->by_variant.local().at(site.variant).scenario());
  row.label = site.sweep_case->label;
  for (const Constraint& constraint : space.constraints) {
    if (row.reason.empty() && !constraint.holds(row)) row.reason = reason_for(constraint, row);
  }
  if (space.detail && point.result)
    row.detail = std::make_shared<const Result>(std::move(*point.result));
  return row;
}

std::vector<Summary> Benches::evaluate(const SweepSpace& space, std::size_t count,
                                       const std::function<Sweeper::Site(std::size_t)>& site) {
  std::vector<Summary> rows(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
    // A thread that waits inside a point must not pick up another, which would need its bench.
    tbb::this_task_arena::isolate([&] { rows[index] = evaluate(space, site(index)); });
  });
  return rows;
}

}  // namespace ridgesim
