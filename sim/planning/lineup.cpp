#include "planning/lineup.hpp"

#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <set>

namespace ridgesim {
namespace {

constexpr double fullest_prefill = 0.97;

/// As a pool fills, its passes grow from one prompt to a full budget, a new prompt waits for more
/// of them, and then a queue forms. This is a wait that few requests exceed.
Seconds prefill_time(const EngineEstimate& prefiller, Count engines, double use) {
  const Seconds pass =
      prefiller.lone_prompt +
      std::max(Seconds{}, prefiller.full_pass - prefiller.lone_prompt) * std::pow(use, 4);
  const Seconds queue{use / (1 - use) / (prefiller.prompts_per_s * real(engines))};
  return pass * (1 + 2 * use) + queue;
}

bool within(const Pace& pace, const LatencyTarget& target) {
  return (!target.tpot.positive() || pace.tpot <= target.tpot) &&
         (!target.ttft.positive() || pace.ttft <= target.ttft);
}

}  // namespace

LoadEstimate estimate_load(const Lineup& lineup, double sequences, double output) {
  LoadEstimate load{pace_at(lineup.paces(), sequences)};
  const Seconds answering = load.tpot * (output - 1);
  // The mean wait for a first token is well under an unlucky request's.
  constexpr double mean_wait = 0.7;
  load.clients = sequences * real(lineup.replicas());
  if (lineup.prefiller == nullptr) {
    load.requests_per_s = load.clients / (answering + load.ttft * mean_wait).value;
    return load;
  }
  load.requests_per_s = load.clients / answering.value;
  const double use =
      load.requests_per_s / (lineup.prefiller->prompts_per_s * real(lineup.prefill_engines));
  load.sustained = use <= fullest_prefill;
  load.ttft +=
      prefill_time(*lineup.prefiller, lineup.prefill_engines, std::min(use, fullest_prefill));
  load.clients += load.requests_per_s * load.ttft.value * mean_wait;
  return load;
}

std::optional<LoadEstimate> highest_estimate(const Lineup& lineup, const LatencyTarget& target,
                                             double output) {
  if (lineup.paces().empty()) return std::nullopt;
  const auto meets = [&](double sequences) {
    const LoadEstimate load = estimate_load(lineup, sequences, output);
    return load.sustained && within(load, target);
  };
  const double most = lineup.paces().back().sequences;
  if (!meets(1)) return std::nullopt;
  if (meets(most)) return estimate_load(lineup, most, output);
  const double top = std::log(most);
  const auto excess = [&](double own) { return own < top && meets(std::exp(own)) ? -1.0 : 1.0; };
  const auto near = [](double met, double missed) { return missed - met <= std::log(1.005); };
  const double met = std::exp(boost::math::tools::bisect(excess, 0.0, top, near).first);
  return estimate_load(lineup, met, output);
}

std::vector<Lineup> balanced_lineups(const EngineEstimate& decoder, const EngineEstimate& prefiller,
                                     Count chips, double output) {
  const Count most = (chips - prefiller.chips) / decoder.chips;
  const auto fills = [&](Count engines) {
    return (chips - engines * decoder.chips) % prefiller.chips == 0;
  };
  std::set<Count> counts;
  for (const Pace& pace : decoder.decoding) {
    const double rate = pace.sequences * real(decoder.lanes) / (pace.tpot.value * (output - 1));
    for (const double use : {0.6, 0.9}) {
      const double each =
          real(decoder.chips) + real(prefiller.chips) * rate / (use * prefiller.prompts_per_s);
      Count fewer = std::min(most, static_cast<Count>(real(chips) / each));
      Count more = fewer + 1;
      while (fewer > 0 && !fills(fewer)) --fewer;
      while (more <= most && !fills(more)) ++more;
      counts.insert({fewer, more});
    }
  }
  std::vector<Lineup> lineups;
  for (const Count engines : counts) {
    if (engines >= 1 && engines <= most)
      lineups.push_back(
          {&decoder, engines, &prefiller, (chips - engines * decoder.chips) / prefiller.chips});
  }
  return lineups;
}

std::optional<Lineup> sized_for(Lineup lineup, double rate, const LatencyTarget& target,
                                double output) {
  // One decoding engine, behind a prefill pool that never makes a request wait.
  constexpr Count plenty = 1'000'000;
  lineup.engines = 1;
  lineup.prefill_engines = lineup.prefiller != nullptr ? plenty : 0;
  const std::optional<LoadEstimate> most = highest_estimate(lineup, target, output);
  if (!most) return std::nullopt;
  // A batch whose mean is b is often b + sqrt(b), and that must still be within the target.
  const double root = (std::sqrt(1 + 4 * most->sequences) - 1) / 2;
  const LoadEstimate one = estimate_load(lineup, root * root, output);
  lineup.engines = std::llround(std::ceil(rate / one.requests_per_s));
  if (lineup.prefiller == nullptr) return lineup;

  const EngineEstimate& prefiller = *lineup.prefiller;
  const Seconds at_decoder = pace_at(lineup.paces(), one.sequences).ttft;
  for (const double use : {0.9, 0.8, 0.7, 0.6, 0.5, 0.35, 0.2, 0.1, 0.03}) {
    lineup.prefill_engines = std::llround(std::ceil(rate / use / prefiller.prompts_per_s));
    const double own = rate / (prefiller.prompts_per_s * real(lineup.prefill_engines));
    if (within({0, {}, at_decoder + prefill_time(prefiller, lineup.prefill_engines, own)}, target))
      return lineup;
  }
  return std::nullopt;
}

}  // namespace ridgesim
