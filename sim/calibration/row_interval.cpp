#include "calibration/row_interval.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "study/uncertainty.hpp"

namespace ridgesim {
namespace {

void add_plain_interval(Prediction& prediction, const Evidence& evidence, const Measurement& row,
                        Estimate estimate) {
  const double width = width_of(evidence, estimate.subject, estimate.situation);
  const double value = prediction.value.value_or(0);
  if (row.observable == Observable::power) prediction.ceiling = row.machine->chip.power.limit;
  prediction.interval = row.observable == Observable::power
                            ? chip_power_interval(Watts{value}, prediction.ceiling, width)
                            : value * factors_within(width);
  prediction.estimate = std::move(estimate);
}

Subject subject_of_query(QueryKind kind) {
  switch (kind) {
    case QueryKind::gemm: return Subject::gemm;
    case QueryKind::attention: return Subject::attention;
    case QueryKind::mla: return Subject::mla;
    case QueryKind::moe: return Subject::moe;
    case QueryKind::vector: return Subject::vector;
    case QueryKind::collective: break;
  }
  return Subject::collective;
}

Subject subject_of_observable(Observable observable) {
  switch (observable) {
    case Observable::power: return Subject::power;
    case Observable::cache_tokens:
    case Observable::cache_bytes: return Subject::cache;
    case Observable::weight_bytes: return Subject::weights;
    case Observable::activation_bytes:
    case Observable::runtime_bytes: return Subject::working_memory;
    case Observable::reserved_bytes: return Subject::reserved;
    default: return Subject::tensors;
  }
}

/// The factors on a run's time or rate, and the subject that they come from.
std::pair<Subject, Interval> margins_of(RunMetric metric, const Result& result,
                                        const Intervals& intervals) {
  const auto around = [&](IntervalMetric which, Seconds time) {
    return 1 / time.value * intervals[which].value();
  };
  const Subject of_wait = result.serving ? Subject::first_token : Subject::prefill;
  const Interval of_time = around(IntervalMetric::time_s, result.time);
  const bool of_first = metric == RunMetric::ttft_ms || metric == RunMetric::ttft_median_ms ||
                        metric == RunMetric::ttft_p99_ms;
  if (of_first && result.ttft) return {of_wait, around(IntervalMetric::ttft_s, *result.ttft)};
  if (metric == RunMetric::prefill_tokens_per_s && result.prefill && !result.serving)
    return {of_wait, inverse(around(IntervalMetric::ttft_s, result.prefill->time))};
  if (is_rate(metric)) return {subject_of(result), inverse(of_time)};
  // A request's latency follows the machine's speed even where the run's length does not.
  return {subject_of(result), result.tpot ? around(IntervalMetric::tpot_s, *result.tpot) : of_time};
}

}  // namespace

void add_interval(Prediction& prediction, const Evidence& evidence, const Measurement& row,
                  const Query& query) {
  const DType compute = query.dtype.value_or(half_type(row.machine->chip));
  add_plain_interval(
      prediction, evidence, row,
      {row.observable == Observable::power ? Subject::kernel_power : subject_of_query(query.kind),
       situation_of(*row.machine, compute, query.weight_dtype.value_or(compute))});
}

void add_interval(Prediction& prediction, const Evidence& evidence, const Measurement& row,
                  const Precision& precision) {
  const Workload& workload = std::get<MeasuredRun>(row.subject).workload;
  add_plain_interval(
      prediction, evidence, row,
      {subject_of_observable(row.observable), situation_of(*row.machine, workload, precision)});
}

void add_interval(Prediction& prediction, const Evidence& evidence, const Measurement& row,
                  const Result& result) {
  if (row.observable == Observable::fits) return;
  if (row.observable != Observable::speed)
    return add_interval(prediction, evidence, row, result.precision);
  const auto& run = std::get<MeasuredRun>(row.subject);
  const auto [subject, margins] =
      margins_of(run.metric, result, intervals_of(evidence, {*row.machine, run.workload}, result));
  const double value = prediction.value.value_or(0);
  // Rounding must not put an end that is the prediction itself beyond it.
  prediction.interval = value * Interval{std::min(1.0, margins.low), std::max(1.0, margins.high)};
  prediction.estimate = {subject, situation_of(*row.machine, run.workload, result.precision)};
}

}  // namespace ridgesim
