#include "calibration/validate.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/statistics.hpp"
#include "study/run.hpp"

namespace ridgesim {
namespace {

double read_metric(const Result& result, RunMetric metric) {
  const Seconds ttft = result.ttft.value_or(Seconds{});
  switch (metric) {
    case RunMetric::step_time_s: return result.time.value;
    case RunMetric::ttft_ms: return ttft.value * 1e3;
    case RunMetric::tpot_ms:
      if (!result.tpot) throw InputError("output_len", "tpot_ms needs at least 2 output tokens");
      return result.tpot->value * 1e3;
    case RunMetric::e2e_ms:
      return (result.serving ? result.serving->latency.mean : result.time).value * 1e3;
    case RunMetric::prefill_tokens_per_s:
      if (result.serving) return result.serving->requests_per_s * real(result.job.input_len);
      return real(result.job.batch.value_or(1) * result.job.input_len) / ttft.value;
    case RunMetric::output_tokens_per_s: break;
  }
  return result.tokens_per_s;
}

Seconds plain_roofline(const Chip& chip, DType type, Flops flops, Bytes bytes) {
  return std::max(flops / peak_flops(chip, type), bytes / memory_bandwidth(chip));
}

Seconds plain_roofline(const Machine& machine, const Query& query, const Answer& found) {
  if (!found.collective)
    return plain_roofline(machine.chip,
                          query.kind == QueryKind::vector
                              ? half_type(machine.chip)
                              : query.dtype.value_or(half_type(machine.chip)),
                          found.flops, found.bytes);
  Seconds longest;
  for (std::size_t tier = 0; tier < machine.network.size(); ++tier)
    longest =
        std::max(longest, found.collective->traffic[tier] / chip_bandwidth(machine.network, tier));
  return longest;
}

/// Each kernel at its roofline, with no communication and no waits.
double plain_roofline(const Chip& chip, const Result& result, RunMetric metric) {
  const bool of_prefill = metric == RunMetric::ttft_ms ||
                          (metric == RunMetric::prefill_tokens_per_s && !result.serving);
  const bool of_decode = metric == RunMetric::tpot_ms && !result.serving;
  Seconds ideal;
  for (const OpCost& op : result.ops) {
    if (op.collective || (of_prefill && op.phase != Phase::prefill) ||
        (of_decode && op.phase != Phase::decode))
      continue;
    ideal += op.count * plain_roofline(chip, result.precision.compute, op.flops, op.bytes);
  }
  const double share = ideal / (of_prefill  ? result.prefill->time
                                : of_decode ? result.decode->time
                                            : result.time);
  return read_metric(result, metric) *
         (metric >= RunMetric::output_tokens_per_s ? 1 / share : share);
}

Prediction predict_run(const Machine& machine, const MeasuredRun& run, Fidelity fidelity,
                       bool with_roofline) {
  const Result result = simulate(
      {machine, run.workload},
      {.fidelity = fidelity, .operators = with_roofline, .remedies = false, .curve = false});
  Prediction prediction{read_metric(result, run.metric), {}, result.fits(), {}};
  if (with_roofline) prediction.roofline = plain_roofline(machine.chip, result, run.metric);
  if (!result.fits())
    prediction.note =
        "judged not to fit: " + pretty(result.memory.sum()) + " of " + pretty(result.capacity);
  return prediction;
}

}  // namespace

Prediction predict(const Measurement& row, Fidelity fidelity, bool with_roofline) {
  Prediction prediction{.note = row.problem};
  if (!row.problem.empty()) return prediction;
  try {
    if (const auto* query = std::get_if<Query>(&row.subject)) {
      const Answer found = answer(*row.machine, *query, fidelity);
      prediction.value = found.time / microseconds(1);
      if (with_roofline)
        prediction.roofline = plain_roofline(*row.machine, *query, found) / microseconds(1);
    } else {
      prediction =
          predict_run(*row.machine, std::get<MeasuredRun>(row.subject), fidelity, with_roofline);
    }
  } catch (const InputError& error) {
    prediction.note = error.what();
  }
  if (prediction.value && row.measured) prediction.error = *prediction.value / *row.measured - 1;
  return prediction;
}

std::vector<Prediction> predict_all(std::span<const Measurement> rows, Fidelity fidelity,
                                    bool with_roofline) {
  std::vector<Prediction> predictions(rows.size());
  tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t index) {
    predictions[index] = predict(rows[index], fidelity, with_roofline);
  });
  return predictions;
}

ErrorSummary summarise(const std::vector<double>& errors) {
  ErrorSummary summary;
  summary.rows = std::ssize(errors);
  if (errors.empty()) return summary;
  std::vector<double> sizes;
  sizes.reserve(errors.size());
  for (const double error : errors) sizes.push_back(std::abs(error));
  summary.bias = mean_of(errors);
  summary.mean = mean_of(sizes);
  summary.median = quantile(sizes, 0.5);
  summary.p90 = quantile(sizes, 0.9);
  return summary;
}

Validation validate(std::vector<Measurement> rows, Fidelity fidelity) {
  Validation validation;
  validation.predictions = predict_all(rows, fidelity, true);
  validation.rows = std::move(rows);
  constexpr auto groupings = words("all", "unassumed", "chip", "source");
  const bool any_assumed = std::any_of(validation.rows.begin(), validation.rows.end(),
                                       [](const Measurement& row) { return row.labels.assumed; });
  std::map<std::tuple<std::string, std::size_t, std::string>, std::vector<double>> groups;
  for (std::size_t index = 0; index < validation.rows.size(); ++index) {
    const Prediction& prediction = validation.predictions[index];
    const Measurement::Labels& labels = validation.rows[index].labels;
    validation.unpredicted += prediction.value ? 0 : 1;
    validation.judged_not_to_fit += prediction.fits ? 0 : 1;
    if (!prediction.error) continue;
    groups[{labels.grade, 0, ""}].push_back(*prediction.error);
    if (any_assumed && !labels.assumed) groups[{labels.grade, 1, ""}].push_back(*prediction.error);
    groups[{labels.grade, 2, labels.chip}].push_back(*prediction.error);
    if (!labels.source.empty())
      groups[{labels.grade, 3, labels.source}].push_back(*prediction.error);
  }
  for (const auto& [key, errors] : groups) {
    ErrorSummary& summary = validation.summaries.emplace_back(summarise(errors));
    summary.grade = std::get<0>(key);
    summary.by = groupings[std::get<1>(key)];
    summary.group = std::get<2>(key);
  }
  return validation;
}

}  // namespace ridgesim
