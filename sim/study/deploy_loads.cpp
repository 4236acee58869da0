// The search on a machine of a given size: which deployment, and with how many clients.

#include <tbb/parallel_for.h>

#include <atomic>

#include "base/cancel.hpp"
#include "study/deploy_trials.hpp"

namespace ridgesim {
namespace {

/// Follows one candidate to its highest load under a target. After each trial the estimate is
/// corrected by how far it was out, and asked again.
class LoadChase {
 public:
  /// It starts at the load that the estimate gives for `first`.
  LoadChase(const TunedLineup& candidate, const LatencyTarget& target, const LatencyTarget& first,
            double output, bool contends)
      : candidate_(candidate), target_(target), output_(output), contends_(contends) {
    const std::optional<LoadEstimate> most = highest_estimate(candidate, first, output);
    next_ = most ? most->sequences : 1;
  }

  [[nodiscard]] const TunedLineup& candidate() const { return candidate_; }
  [[nodiscard]] bool same_as(const LoadChase& other) const {
    return candidate_ == other.candidate_ && clients_at(next_) == other.clients_at(other.next_);
  }
  /// One that only marks a place on the frontier goes on only until its first tokens are in time.
  [[nodiscard]] bool wants_trial(double best_rate) const {
    constexpr double worth_finding = 1.005;
    return next_ > 0 && (contends_ ? promise_ > best_rate * worth_finding : met_ == 0);
  }

  DeployedPoint try_next(DeploySpace& space) {
    const Count clients = clients_at(next_);
    // A router that follows caches loads the replicas unevenly.
    const double unevenness = space.requests().names_blocks() ? 2 : 1;
    DeployedPoint point =
        try_deployment(space, candidate_, unevenness * real(clients) / real(candidate_.replicas()),
                       {{"job.batch", std::to_string(clients)},
                        {"job.start", std::string(name(Start::staggered))}});
    if (point.row.reason.empty()) {
      learn(*point.result().serving);
    } else {
      next_ = 0;
    }
    return point;
  }

 private:
  [[nodiscard]] Count clients_at(double sequences) const {
    return std::max<Count>(
        1, static_cast<Count>(estimate_load(candidate_, sequences, output_).clients));
  }

  void learn(const Serving& seen) {
    constexpr double least_step = 1.015;
    const double tried = next_;
    const bool met = seen.meets(contends_ ? target_ : LatencyTarget{.ttft = target_.ttft});
    (met ? met_ : missed_) = tried;
    const LoadEstimate guess = estimate_load(candidate_, tried, output_);
    const LatencyTarget corrected{target_.ttft * (guess.ttft / seen.ttft.judged),
                                  target_.tpot * (guess.tpot / seen.tpot->judged)};
    const std::optional<LoadEstimate> most = highest_estimate(candidate_, corrected, output_);
    next_ = most ? most->sequences : tried / 2;
    if (!met) next_ = std::min(next_, tried / least_step);
    // Once the answer lies between two trials, a guess that is outside them gives way to halving.
    if (met_ > 0 && missed_ < HUGE_VAL &&
        (next_ >= missed_ / least_step || (!met && next_ <= met_ * least_step)))
      next_ = std::sqrt(met_ * missed_);
    // First tokens are the hardest to estimate, so the answer may be well above the next guess.
    const bool late = !seen.meets({.ttft = target_.ttft}) || (met && missed_ < HUGE_VAL);
    promise_ = estimate_load(candidate_, late ? std::sqrt(next_ * missed_) : next_, output_)
                   .requests_per_s *
               seen.requests_per_s / guess.requests_per_s;
    const bool repeats = clients_at(next_) == clients_at(tried) ||
                         (met_ > 0 && clients_at(next_) == clients_at(met_));
    if (next_ < met_ * least_step || (repeats && (met || clients_at(tried) == 1))) next_ = 0;
    if (repeats && next_ > 0) next_ = met_ > 0 ? 0 : tried * (1 - 1 / real(clients_at(tried)));
  }

  TunedLineup candidate_;
  LatencyTarget target_;
  double output_;
  bool contends_;
  double next_ = 1;  ///< Sequences in each lane, or 0 once it is settled.
  double met_ = 0;
  double missed_ = HUGE_VAL;
  double promise_ = HUGE_VAL;
};

std::vector<Ranked> ranked_under(const std::vector<TunedLineup>& candidates,
                                 const LatencyTarget& target, double output) {
  std::vector<Ranked> ranked;
  for (const TunedLineup& candidate : candidates) {
    if (const auto most = highest_estimate(candidate, target, output))
      ranked.push_back({candidate, most->requests_per_s});
  }
  return ranked;
}

/// The contenders under the job's target, and the `alike` best at each of some speeds for a user.
std::vector<LoadChase> plan_chases(const DeploySpace& space, std::size_t contenders,
                                   std::size_t alike) {
  const std::vector<TunedLineup> candidates = space.filling();
  const double output = space.output();
  LatencyTarget target = space.job().serving.target;
  std::vector<LoadChase> chases;
  const auto add = [&](const LatencyTarget& first, std::size_t count, bool contends) {
    for (const TunedLineup& candidate : finalists(ranked_under(candidates, first, output), count)) {
      const LoadChase chase(candidate, target, first, output, contends);
      const auto repeats = [&](const LoadChase& other) {
        return contends ? other.candidate() == candidate : other.same_as(chase);
      };
      if (std::ranges::none_of(chases, repeats)) chases.push_back(chase);
    }
  };
  add(target, contenders, true);
  // Some that the estimates rule out by their first tokens would still be in time.
  for (const double slack : {1.25, 2.0}) add({target.ttft * slack, target.tpot}, 2, true);

  const Seconds slowest_of_use = std::exchange(target.tpot, {}) * 2;
  std::vector<Ranked> in_time = ranked_under(candidates, target, output);
  if (in_time.empty()) in_time = ranked_under(candidates, target = {}, output);
  if (in_time.empty()) return chases;
  Seconds fastest{HUGE_VAL};
  for (const Ranked& own : in_time) fastest = std::min(fastest, own.candidate.paces().front().tpot);
  // Past the speed at which nearly all the throughput is had, a user only waits longer.
  constexpr double nearly_all = 0.95;
  const Ranked busiest = std::ranges::max(in_time, {}, &Ranked::merit);
  LoadEstimate slowest = *highest_estimate(busiest.candidate, target, output);
  while (slowest.sequences > 1 && slowest.requests_per_s > nearly_all * busiest.merit)
    slowest = estimate_load(busiest.candidate, slowest.sequences * nearly_all, output);
  if (slowest_of_use > fastest) slowest.tpot = std::min(slowest.tpot, slowest_of_use);
  constexpr int speeds = 10;
  for (int speed = 0; speed < speeds; ++speed) {
    target.tpot =
        fastest * 1.001 * std::pow(std::max(1.0, slowest.tpot / fastest), speed / (speeds - 1.0));
    add(target, alike, false);
  }
  return chases;
}

}  // namespace

std::vector<DeployedPoint> search_loads(DeploySpace& space, const ShareDone& done) {
  std::vector<TunedLineup> promising;
  for (const LoadChase& chase : plan_chases(space, 6, 2)) promising.push_back(chase.candidate());
  space.tune(promising);
  std::atomic<double> share = 0.3;
  done(share);

  std::vector<LoadChase> chases = plan_chases(space, 4, 1);
  std::vector<DeployedPoint> points;
  double best_rate = 0;
  constexpr int most_rounds = 8;
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<LoadChase*> open;
    for (LoadChase& chase : chases) {
      if (chase.wants_trial(best_rate)) open.push_back(&chase);
    }
    const std::size_t first = points.size();
    points.resize(first + open.size());
    const double step = (1 - share) * 0.7 / std::max(1.0, real(std::ssize(open)));
    tbb::parallel_for(std::size_t{0}, open.size(), [&](std::size_t index) {
      points[first + index] = open[index]->try_next(space);
      done(share += step);
    });
    stop_if_cancelled();
    for (const DeployedPoint& point : points) {
      if (point.meets_target)
        best_rate = std::max(best_rate, point.result().serving->requests_per_s);
    }
  }
  return points;
}

}  // namespace ridgesim
