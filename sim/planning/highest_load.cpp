// The searches for the highest load that meets a latency target. None starts from the job's own
// load, so the answer belongs to the deployment.

#include <algorithm>

#include "planning/deployment.hpp"

namespace ridgesim {
namespace {

constexpr double tolerance = 0.01;
constexpr double ranking_tolerance = 0.03;
/// Nearer to saturation than this, a queue takes far longer to settle than any trial lasts.
constexpr double fullest = 0.97;
/// Enough requests that a percentile moves the answer by little from seed to seed.
constexpr Count steady_sample = 30'000;

/// The highest value up to `most` that `meets`, or nothing. It steps from `guess` by growing
/// factors until it has one value on each side, and then halves the interval.
std::optional<double> highest(double guess, double step, double least, double most, double within,
                              const auto& meets) {
  double met = 0;
  double missed = HUGE_VAL;
  for (double value = std::clamp(guess, least, most); missed > met * (1 + within);) {
    (meets(value) ? met : missed) = value;
    if (met >= most || missed <= least) break;
    value = met == 0             ? std::max(least, missed / step)
            : missed == HUGE_VAL ? std::min(most, met * step)
                                 : std::sqrt(met * missed);
    step = std::min(4.0, step * step);
  }
  return met > 0 ? std::optional(met) : std::nullopt;
}

}  // namespace

std::optional<OperatingPoint> Deployment::highest_load(Effort effort) {
  const LatencyTarget& target = simulator_->job().serving.target;
  std::optional<OperatingPoint> best;
  const auto meets = [&](const Fleet& fleet, const Load& load) {
    const Trial trial = attempt(fleet, load);
    const bool met = trial.service.meets(target);
    // Past a full server, more clients only wait, and may even lower its rate.
    const bool adds = !best || trial.point.tokens_per_s > best->tokens_per_s;
    if (met && adds) best = trial.point;
    return met;
  };
  const bool rough = effort == Effort::ranking;
  const double within = rough ? ranking_tolerance : tolerance;

  if (load_.kind == LoadKind::trace) {
    // The whole trace counts, with its bursts. A rank among plans makes do with its start.
    Load load = load_;
    if (rough) load.requests = std::min(load.requests, most_in_a_trial);
    const Seconds span = source_->trace()[static_cast<std::size_t>(load.requests - 1)].arrival;
    const double most =
        span.positive() ? saturation().requests_per_s * span.value / real(load.requests - 1) : 1;
    constexpr double slowest = 1e-4;
    highest(most / 2, 2, span.positive() ? most * slowest : 1, most, within, [&](double speed) {
      load.speed = speed;
      return meets(fleet_, load);
    });
    return best;
  }

  // Short trials come near the answer, and long ones settle it.
  const bool closed = load_.kind == LoadKind::closed_loop;
  const Fleet few = part(closed ? 1 : routed_engines);
  // With two pools, some clients are in prefill or on their way between the two.
  const double most = closed ? real(concurrency(few)) * (few.prefill_engines > 0 ? 2 : 1)
                             : fullest * saturation().requests_per_s / scale_of(few);
  const double least = closed ? 1 : most * 1e-3;
  const auto search = [&](double guess, double step, double precision, Count sample) {
    std::map<Count, bool> tried;
    return highest(guess, step, least, most, precision, [&](double value) {
      Load load = closed ? closed_loop(std::llround(value), true) : arrivals(value, sample == 0);
      load.requests = std::max(load.requests, sample);
      if (!closed) return meets(few, load);
      if (!tried.contains(load.clients)) tried[load.clients] = meets(few, load);
      return tried[load.clients];
    });
  };
  const std::optional<double> near =
      search(closed ? std::sqrt(most) : most / 2, 2, ranking_tolerance, 0);
  if (rough || !near) return best;
  const ServingJob& job = simulator_->job().serving;
  const bool random = !closed || job.lengths_vary() || job.draft.tokens > 0 || job.prefix_hits < 1;
  // Drafts are simulated round by round, so a long answer counts for many requests.
  const Count rounds = job.draft.tokens > 0 ? ceil_div(source_->mean().output, 64) : 1;
  best.reset();
  search(*near, 1 + ranking_tolerance, within,
         random ? steady_sample / rounds / (closed ? 10 : 1) : 0);
  return best;
}

}  // namespace ridgesim
