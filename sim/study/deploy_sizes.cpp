// The search under a given load: which deployment, and with how many engines.

#include <tbb/parallel_for.h>

#include <atomic>

#include "base/cancel.hpp"
#include "study/deploy_trials.hpp"

namespace ridgesim {
namespace {

/// Grows one candidate until it carries the load, and then takes away the engines it can spare.
class SizeChase {
 public:
  /// A contender does both. One that marks the frontier only grows, and a rival only shrinks.
  enum class Part : std::uint8_t { contender, marker, rival };

  SizeChase(const TunedLineup& candidate, Part part) : candidate_(candidate), part_(part) {}

  [[nodiscard]] const TunedLineup& candidate() const { return candidate_; }

  std::vector<DeployedPoint> run(DeploySpace& space) {
    if (grow(space) && part_ != Part::marker) {
      shrink(space, &Lineup::engines);
      if (candidate_.prefiller != nullptr) shrink(space, &Lineup::prefill_engines);
    }
    return std::move(points_);
  }

 private:
  bool meets(DeploySpace& space, const TunedLineup& candidate) {
    if (!space.allows(candidate) || std::ranges::count(missed_, candidate) > 0) return false;
    const double seats = candidate.decoder->decoding.back().sequences;
    const bool met =
        points_
            .emplace_back(try_deployment(space, candidate,
                                         seats * (space.job().serving.lengths_vary() ? 1.5 : 1)))
            .meets_target;
    if (!met) missed_.push_back(candidate);
    return met;
  }

  bool grow(DeploySpace& space) {
    constexpr std::array tries_of_each{7, 2, 1};
    const int most_tries = tries_of_each[static_cast<std::size_t>(part_)];
    double factor = 1.1;
    for (int tries = 0; tries < most_tries; ++tries, factor = std::min(3.0, factor * factor)) {
      if (meets(space, candidate_)) return true;
      const TunedLineup before = candidate_;
      for (Count Lineup::* pool : {&Lineup::engines, &Lineup::prefill_engines}) {
        // A held key, or the limit on chips, may allow a smaller step or none.
        TunedLineup grown = candidate_;
        grown.*pool = std::llround(std::ceil(real(grown.*pool) * factor));
        while (grown.*pool > candidate_.*pool && !space.allows(grown)) --(grown.*pool);
        candidate_ = grown;
      }
      if (candidate_ == before) break;
    }
    return false;
  }

  /// Steps down by doubling steps until one misses, and then halves the interval.
  void shrink(DeploySpace& space, Count Lineup::* pool) {
    constexpr Count near_enough = 100;
    Count& met = candidate_.*pool;
    Count missed = 0;
    for (Count step = std::max<Count>(1, met / 16);
         met - missed > std::max<Count>(1, met / near_enough); step *= 2) {
      TunedLineup fewer = candidate_;
      fewer.*pool = std::max(met - step, (met + missed) / 2);
      (meets(space, fewer) ? met : missed) = fewer.*pool;
      step = std::min(step, met);
    }
  }

  TunedLineup candidate_;
  Part part_;
  std::vector<TunedLineup> missed_;
  std::vector<DeployedPoint> points_;
};

/// Fewer chips are better, and among equally many the faster for a user.
std::vector<Ranked> sized_under(const DeploySpace& space, double rate,
                                const LatencyTarget& target) {
  std::vector<Ranked> ranked;
  const Count held_prefill = space.job().serving.prefill.chips;
  const Count held_replicas =
      space.holds("plan.dp") ? space.scenario().workload.plan.dp.value_or(0) : 0;
  const Count devices = devices_in(space.scenario().machine.chip);
  for (TunedLineup candidate : space.pairings()) {
    const std::optional<Lineup> sized = sized_for(candidate, rate, target, space.output());
    if (!sized) continue;
    static_cast<Lineup&>(candidate) = *sized;
    const Count needed = candidate.chips();
    if (held_prefill > 0) candidate.prefill_engines = held_prefill / candidate.prefiller->chips;
    if (held_replicas > 0) candidate.engines = held_replicas / candidate.decoder->lanes;
    // An estimate that is a little over the limit may still be enough at the limit.
    const Count room = (space.most_chips() - candidate.prefill_chips()) / candidate.decoder->chips;
    candidate.engines = std::min(candidate.engines, room);
    while (candidate.chips() % devices != 0 && candidate.engines < room) ++candidate.engines;
    if (!space.allows(candidate)) continue;
    const double spare = std::min(2.0, highest_estimate(candidate, target, space.output())
                                               .value_or(LoadEstimate{})
                                               .requests_per_s /
                                           rate);
    ranked.push_back({candidate, (1 + spare / 20) / real(std::max(needed, candidate.chips()))});
  }
  return ranked;
}

/// The contenders under the job's target, and the `alike` best under each of some stricter ones.
std::vector<SizeChase> plan_size_chases(const DeploySpace& space, double rate,
                                        std::size_t contenders, std::size_t alike) {
  LatencyTarget target = space.job().serving.target;
  std::vector<SizeChase> chases;
  const auto add = [&](const std::vector<Ranked>& ranked, std::size_t count, bool contends) {
    for (const TunedLineup& candidate : finalists(ranked, count)) {
      if (std::ranges::count(chases, candidate, &SizeChase::candidate) == 0)
        chases.emplace_back(candidate,
                            contends ? SizeChase::Part::contender : SizeChase::Part::marker);
    }
  };
  // An estimate may miss a target that a run would just meet.
  for (const double slack : {1.0, 1.2, 1.5}) {
    if (chases.empty())
      add(sized_under(space, rate, {target.ttft * slack, target.tpot * slack}), contenders, true);
  }
  if (chases.empty()) return chases;
  const std::optional<LoadEstimate> most =
      highest_estimate(chases.front().candidate(), target, space.output());
  constexpr int speeds = 6;
  constexpr double stricter = 0.7;
  for (int speed = 1; most && speed <= speeds; ++speed) {
    target.tpot = most->tpot * std::pow(stricter, speed);
    add(sized_under(space, rate, target), alike, false);
  }
  return chases;
}

/// Bursts decide which limit on a pass is best, and the estimates know nothing of them. So the best
/// engines of one pool are tried under every limit, on fewer chips than the best so far.
std::vector<SizeChase> plan_rivals(const DeploySpace& space, double rate, Count fewest_chips) {
  std::vector<Ranked> ranked = sized_under(space, rate, {.tpot = space.job().serving.target.tpot});
  std::erase_if(ranked, [](const Ranked& own) { return own.candidate.prefiller != nullptr; });
  const std::vector<TunedLineup> leaders = finalists(ranked, 4);
  std::vector<SizeChase> rivals;
  for (TunedLineup rival : space.pairings()) {
    const auto differs_only_in_limit = [&](TunedLineup leader) {
      leader.tuning.pass_tokens = rival.tuning.pass_tokens;
      return leader.tuning == rival.tuning && leader.decoder->plan == rival.decoder->plan &&
             leader.chips() < 2 * fewest_chips;
    };
    rival.engines = (fewest_chips - 1) / rival.decoder->chips;
    if (rival.prefiller == nullptr && !rival.paces().empty() &&
        std::ranges::any_of(leaders, differs_only_in_limit))
      rivals.emplace_back(rival, SizeChase::Part::rival);
  }
  return rivals;
}

}  // namespace

std::vector<DeployedPoint> search_sizes(DeploySpace& space, double rate, const ShareDone& done) {
  std::vector<TunedLineup> promising;
  for (const SizeChase& chase : plan_size_chases(space, rate, 8, 1))
    promising.push_back(chase.candidate());
  space.tune(promising);
  std::atomic<double> share = 0.2;
  done(share);

  std::vector<DeployedPoint> points;
  const auto run_all = [&](std::vector<SizeChase> chases, double work) {
    std::vector<std::vector<DeployedPoint>> each(chases.size());
    tbb::parallel_for(std::size_t{0}, chases.size(), [&](std::size_t index) {
      each[index] = chases[index].run(space);
      done(share += work / real(std::ssize(chases)));
    });
    stop_if_cancelled();
    for (std::vector<DeployedPoint>& own : each) std::ranges::move(own, std::back_inserter(points));
  };
  run_all(plan_size_chases(space, rate, 5, 1), 0.6);
  Count fewest = space.most_chips() + 1;
  for (const DeployedPoint& point : points) {
    if (point.meets_target) fewest = std::min(fewest, point.row.chips * point.result().devices);
  }
  // With nothing found and no limit given, there is no size at which to start them.
  if (fewest <= space.most_chips() || space.holds("chips"))
    run_all(plan_rivals(space, rate, fewest), 0.2);
  return points;
}

}  // namespace ridgesim
