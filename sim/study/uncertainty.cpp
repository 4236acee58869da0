#include "study/uncertainty.hpp"

#include <algorithm>
#include <cmath>

namespace ridgesim {
namespace {

/// Factors on the time that the machine's work takes. No chip beats its peak.
Interval slowdown_within(double width, const Result& result) {
  const FlopsPerSecond peak =
      result.job.sparse ? result.gap.front().flops_per_chip : result.roofline.peak_flops;
  Interval slowdown = factors_within(width);
  slowdown.low = std::clamp(result.flops_per_chip / peak, slowdown.low, 1.0);
  return slowdown;
}

/// How much longer than its arrivals a server would take, were it as slow as its interval allows.
Seconds backlog_of(const Result& result, const Interval& slowdown) {
  const Serving& serving = *result.serving;
  if (!serving.saturation) return {};
  const double load = serving.requests_per_s / serving.saturation->requests_per_s;
  return result.time * std::max(0.0, std::min(1.0, load) * slowdown.high - 1);
}

/// Factors on the time of a server that keeps up with its arrivals. That time is theirs, but for
/// the stay of the last request and for any backlog.
Interval stretch_under_arrivals(const Result& result, const Interval& slowdown) {
  const double stay = std::min(1.0, result.serving->mean_stay / result.time);
  const double backlog = backlog_of(result, slowdown) / result.time;
  return {1 + stay * (slowdown.low - 1), 1 + std::max(stay * (slowdown.high - 1), backlog)};
}

void add_power(Intervals& intervals, const Result& result, double width) {
  const Joules of_chips = chip_energy(result.energy);
  const Watts of_one{(of_chips / result.time).value / real(result.chips)};
  const Interval chip = chip_power_interval(of_one, result.economics.power_limit, width);
  intervals[IntervalMetric::chip_power_w] = chip;
  // No host or switch has been measured. They are given the chips' width, and have no limit.
  Interval wall = result.power().value * factors_within(width);
  const double over_limit = of_one.value * factors_within(width).high - chip.high;
  wall.high = std::max(result.power().value, wall.high - over_limit * real(result.chips));
  intervals[IntervalMetric::power_w] = wall;
}

/// In doublings. The ratio itself stands for any difference that is not listed, such as a link.
double work_apart(const Scenario& a, const Result& run_a, const Scenario& b, const Result& run_b) {
  const Job& of_a = run_a.job;
  const Job& of_b = run_b.job;
  const auto squared = [](double x, double y) { return std::pow(std::log2(x / y), 2); };
  const auto sizes = [&](Count x, Count y) {
    return squared(real(std::max<Count>(1, x)), real(std::max<Count>(1, y)));
  };
  double squares = squared(run_b.useful_tokens_per_s(), run_a.useful_tokens_per_s()) +
                   sizes(of_a.batch.value_or(1), of_b.batch.value_or(1));
  squares += of_a.trains()
                 ? sizes(of_a.seq_len, of_b.seq_len)
                 : sizes(of_a.input_len, of_b.input_len) + sizes(of_a.output_len, of_b.output_len);
  if (settings_of(run_a.plan) != settings_of(run_b.plan)) squares += 1;
  if (a.workload.model != b.workload.model) squares += 1;
  return std::sqrt(squares);
}

}  // namespace

Subject subject_of(const Result& result) {
  if (result.job.trains()) return Subject::step;
  if (result.serving) return Subject::serving;
  return result.tpot ? Subject::batch : Subject::prefill;
}

Interval chip_power_interval(Watts predicted, Watts limit, double width) {
  Interval interval = predicted.value * factors_within(width);
  if (limit.positive()) interval.high = std::clamp(limit.value, predicted.value, interval.high);
  return interval;
}

Intervals intervals_of(const Evidence& evidence, const Scenario& scenario, const Result& result) {
  const Situation situation = situation_of(scenario.machine, scenario.workload, result.precision);
  const auto width = [&](Subject subject) { return width_of(evidence, subject, situation); };
  const Interval slowdown = slowdown_within(width(subject_of(result)), result);
  const bool paced = result.serving && result.serving->offered_rate && !result.serving->overloaded;
  const Interval stretch = paced ? stretch_under_arrivals(result, slowdown) : slowdown;
  const Interval rate = inverse(stretch);
  const Interval useful_rate = result.job.serving.target.given() ? inverse(slowdown) : rate;

  using enum IntervalMetric;
  Intervals intervals;
  intervals[time_s] = result.time.value * stretch;
  intervals[tokens_per_s] = result.tokens_per_s * rate;
  intervals[useful_tokens_per_s] = result.useful_tokens_per_s() * useful_rate;
  intervals[tokens_per_s_per_chip] =
      result.useful_tokens_per_s() / real(result.chips) * useful_rate;
  intervals[flops_per_chip] = result.flops_per_chip.value * rate;
  intervals[mfu] = result.mfu() * rate;
  if (result.whole_run) intervals[run_time_s] = result.whole_run->time.value * slowdown;
  if (result.tpot) intervals[tpot_s] = result.tpot->value * slowdown;
  if (result.ttft) {
    Interval wait = result.ttft->value *
                    factors_within(width(result.serving ? Subject::first_token : Subject::prefill));
    // A backlog builds evenly, so the mean request meets half of it.
    if (paced) wait.high += backlog_of(result, slowdown).value / 2;
    intervals[ttft_s] = result.serving || result.tpot ? wait : result.ttft->value * slowdown;
  }
  add_power(intervals, result, width(Subject::power));
  return intervals;
}

double ratio_width(const Evidence& evidence, Basis basis, const Scenario& a, const Result& of_a,
                   const Scenario& b, const Result& of_b) {
  if (basis == Basis::sizes || basis == Basis::machine) return 0;
  const Situation in_a = situation_of(a.machine, a.workload, of_a.precision);
  const Situation in_b = situation_of(b.machine, b.workload, of_b.precision);
  const double apart = work_apart(a, of_a, b, of_b);
  double speed = ratio_width(evidence, {subject_of(of_a), in_a}, {subject_of(of_b), in_b}, apart);
  // Rates that follow the arrivals are less in doubt than the machines' speeds.
  const auto own_width = [](const Result& side) {
    const auto& rate = side.interval[IntervalMetric::useful_tokens_per_s];
    return rate ? std::log(side.useful_tokens_per_s() / rate->low) : HUGE_VAL;
  };
  speed = std::min(speed, std::hypot(own_width(of_a), own_width(of_b)));
  const double power = ratio_width(evidence, {Subject::power, in_a}, {Subject::power, in_b}, apart);
  return std::hypot(basis == Basis::power ? 0 : speed, basis == Basis::speed ? 0 : power);
}

std::optional<RatioIntervals> intervals_of(const Evidence& evidence, const Scenario& a,
                                           const Scenario& b, const Comparison& comparison) {
  if (!comparison.total) return std::nullopt;
  const double speed = ratio_width(evidence, Basis::speed, a, comparison.a, b, comparison.b);
  const double energy = ratio_width(evidence, Basis::energy, a, comparison.a, b, comparison.b);
  return RatioIntervals{.total = *comparison.total * factors_within(speed),
                        .per_chip = *comparison.per_chip * factors_within(speed),
                        .per_watt = *comparison.per_watt * factors_within(energy),
                        .per_dollar = *comparison.per_dollar * factors_within(speed)};
}

}  // namespace ridgesim
