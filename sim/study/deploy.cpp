#include "study/deploy.hpp"

#include <fmt/format.h>

#include "base/format.hpp"
#include "study/deploy_trials.hpp"

namespace ridgesim {
namespace {

void check_deployable(const Scenario& scenario, const Settings& overrides) {
  const Job& job = scenario.workload.job;
  if (!job.serves()) throw InputError("job.kind", "must be serve for a deployment; leave it out");
  if (!scenario.workload.model.generates() || RequestSource(job).mean().output < 2)
    throw InputError("job.output_len",
                     "a deployment needs answers of two tokens or more; for prompts alone, use "
                     "`ridgesim search`");
  if (job.serving.load_kind() == LoadKind::offline)
    throw InputError("job.load",
                     "an offline job has no users to wait; leave it out, or use `ridgesim search`");
  for (const char* key : {"job.batch", "job.start"}) {
    if (std::ranges::count(overrides, key, &Settings::value_type::first) > 0)
      throw InputError(key,
                       "is found by the search, for each deployment; leave it out, since "
                       "job.rate is what sizes for a load");
  }
  if (job.serving.requests && job.serving.load_kind() == LoadKind::closed_loop)
    throw InputError("job.requests",
                     "follows the clients, which the search finds; leave it out, or give auto");
  if (job.serving.load_kind() == LoadKind::trace && !offered_rate(job))
    throw InputError(
        "job.trace",
        "has all its requests at one instant; give job.load=closed-loop to use its lengths");
}

/// A size that the user gave is a limit. Otherwise the machine may grow as far as its network goes.
Count most_chips_for_a_rate(const Machine& machine, const Settings& overrides) {
  constexpr Count largest = 100'000;
  if (machine.network.empty() ||
      std::ranges::count(overrides, "chips", &Settings::value_type::first) > 0)
    return machine.chips;
  const Count outermost = machine.network.back().size;
  return std::max(machine.chips, outermost > 0 ? std::min(outermost, largest) : largest);
}

bool better(const DeployedPoint& a, const DeployedPoint& b, bool sizing) {
  const auto merit = [&](const DeployedPoint& own) {
    return std::pair(sizing ? -own.rent_usd_per_hour() : own.tokens_per_s_per_chip(),
                     own.tokens_per_s_per_user());
  };
  return merit(a) > merit(b);
}

std::vector<DeployedPoint> frontier_of(std::vector<DeployedPoint> points,
                                       const std::optional<DeployedPoint>& best) {
  std::ranges::stable_sort(points, std::greater{}, [](const DeployedPoint& own) {
    return std::pair(own.tokens_per_s_per_user(), own.tokens_per_s_per_chip());
  });
  const auto is_best = [&](const DeployedPoint& own) {
    return best && own.changes == best->changes;
  };
  std::vector<DeployedPoint> frontier;
  for (DeployedPoint& point : points) {
    if (!frontier.empty() &&
        point.tokens_per_s_per_chip() <= frontier.back().tokens_per_s_per_chip())
      continue;
    // The trials that closed in on one load say nothing more than the last.
    constexpr double distinct = 1.05;
    const bool near = !frontier.empty() && point.tokens_per_s_per_chip() <
                                               distinct * frontier.back().tokens_per_s_per_chip();
    if (near && !is_best(point)) continue;
    // Nor does one that is faster for a user only by the noise of a simulation.
    const double margin = near ? distinct : 1.005;
    if (!frontier.empty() && !is_best(frontier.back()) &&
        frontier.back().tokens_per_s_per_user() < margin * point.tokens_per_s_per_user())
      frontier.pop_back();
    frontier.push_back(std::move(point));
  }
  return frontier;
}

std::string reason_for_none(const DeploySpace& space, const std::vector<DeployedPoint>& points,
                            bool sizing) {
  const Count chips = space.most_chips() / devices_in(space.scenario().machine.chip);
  if (space.pairings().empty()) {
    const bool limited = !sizing || space.holds("chips");
    return fmt::format(
        "no engine that the stack accepts has room for the model{} use narrower types, or hold "
        "fewer keys",
        limited ? " on " + counted(chips, "chip") + "; raise chips," : ";");
  }
  if (points.empty() && !sizing)
    return fmt::format(
        "no deployment uses exactly {}; give another count of chips, or hold fewer keys",
        counted(chips, "chip"));
  if (!points.empty() &&
      std::ranges::none_of(points, [](const DeployedPoint& own) { return own.row.fits; }))
    return points.front().row.reason;
  return sizing ? fmt::format(
                      "the search found no deployment of up to {} that carries the load within the "
                      "target",
                      counted(chips, "chip"))
                : "no deployment meets the latency target at any load";
}

}  // namespace

std::optional<double> offered_rate(const Job& job) {
  const ServingJob& serving = job.serving;
  if (serving.load_kind() == LoadKind::poisson) return serving.rate;
  if (serving.load_kind() != LoadKind::trace) return std::nullopt;
  const std::vector<Request>& rows = serving.trace.value();
  const Seconds span = rows.back().arrival / serving.trace_speed;
  return span.positive() ? std::optional(real(std::ssize(rows) - 1) / span.value) : std::nullopt;
}

MachineDeployments deploy_on(const Scenario& scenario, const Settings& overrides,
                             const ShareDone& done) {
  check_deployable(scenario, overrides);
  const std::optional<double> rate = offered_rate(scenario.workload.job);
  DeploySpace space(
      scenario, overrides,
      rate ? most_chips_for_a_rate(scenario.machine, overrides) : scenario.machine.chips);
  done(0.1);
  std::vector<DeployedPoint> points =
      rate ? search_sizes(space, *rate, done) : search_loads(space, done);
  MachineDeployments found{.machine = scenario.machine.name,
                           .estimated = space.engines_estimated(),
                           .simulated = std::ssize(points)};
  for (DeployedPoint& point : points) {
    Settings settings = overrides;
    std::erase_if(settings, [&](const auto& own) {
      return std::ranges::count(point.changes, own.first, &Settings::value_type::first) > 0;
    });
    point.row.settings.insert(point.row.settings.begin(), settings.begin(), settings.end());
    if (point.meets_target && (!found.best || better(point, *found.best, rate.has_value())))
      found.best = point;
  }
  const auto refused =
      std::ranges::find_if(points, [](const DeployedPoint& own) { return !own.row.detail; });
  if (found.best && refused != points.end()) {
    const std::string note =
        "some deployments could not be simulated, so a better one may be missed: " +
        refused->row.reason;
    found.best->row.warnings.push_back(note);
    for (DeployedPoint& point : points) point.row.warnings.push_back(note);
  }
  if (!found.best) found.reason = reason_for_none(space, points, rate.has_value());

  // Without a rate, the frontier goes on past the target for a later token, to show what that
  // costs.
  const LatencyTarget first_token{.ttft = scenario.workload.job.serving.target.ttft};
  std::erase_if(points, [&](const DeployedPoint& own) {
    if (!rate) return !own.row.reason.empty();
    // Near the speed of a lone request, each further percent takes any number of chips.
    constexpr Count most_times_the_best = 8;
    return !own.meets_target || own.row.chips > most_times_the_best * found.best->row.chips;
  });
  const auto late = [&](const DeployedPoint& own) {
    return !own.result().serving->meets(first_token);
  };
  if (!std::ranges::all_of(points, late)) std::erase_if(points, late);
  found.frontier = frontier_of(std::move(points), found.best);
  done(1);
  return found;
}

}  // namespace ridgesim
