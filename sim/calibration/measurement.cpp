#include "calibration/measurement.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "calibration/row_interval.hpp"
#include "planning/planner.hpp"
#include "serving/paged_cache.hpp"
#include "study/run.hpp"

namespace ridgesim {
namespace {

double read_percentile(const Result& result, RunMetric metric) {
  if (!result.serving) throw InputError("metric", "a percentile needs a server; give its mode");
  const bool first = metric == RunMetric::ttft_median_ms || metric == RunMetric::ttft_p99_ms;
  const std::optional<Spread> spread = first ? result.serving->ttft : result.serving->tpot;
  if (!spread)
    throw InputError("output_len", "a time for each token needs at least 2 output tokens");
  const bool median = metric == RunMetric::ttft_median_ms || metric == RunMetric::tpot_median_ms;
  return (median ? spread->p50 : spread->p99).value * 1e3;
}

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
    default: return read_percentile(result, metric);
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
  return read_metric(result, metric) * (is_rate(metric) ? 1 / share : share);
}

double read_observable(const Result& result, const MeasuredRun& run, Observable observable) {
  const Bytes tensors = tensor_bytes(result.memory);
  const bool steady = run.steady && result.serving;
  switch (observable) {
    case Observable::power:
      return steady ? result.serving->steady_chip_power.value
                    : (chip_energy(result.energy) / result.time).value / real(result.chips);
    case Observable::tensor_bytes: return tensors.value;
    case Observable::reserved_bytes: return (tensors + result.memory[MemoryKind::allocator]).value;
    case Observable::fits: return result.fits() ? 1 : 0;
    default:
      return steady && run.metric == RunMetric::output_tokens_per_s
                 ? result.serving->steady_tokens_per_s
                 : read_metric(result, run.metric);
  }
}

Prediction predict_run(const Measurement& row, Fidelity fidelity, bool with_roofline,
                       const Evidence* evidence, std::optional<Result>& known) {
  const auto& run = std::get<MeasuredRun>(row.subject);
  if (!known || (with_roofline && known->ops.empty()))
    known = simulate(
        {*row.machine, run.workload},
        {.fidelity = fidelity, .operators = with_roofline, .remedies = false, .curve = false});
  const Result& result = *known;
  Prediction prediction{.value = read_observable(result, run, row.observable),
                        .fits = result.fits(),
                        .fullness = result.memory.sum() / result.capacity};
  if (with_roofline) prediction.roofline = plain_roofline(row.machine->chip, result, run.metric);
  if (evidence != nullptr) add_interval(prediction, *evidence, row, result);
  if (!result.fits())
    prediction.note =
        "judged not to fit: " + pretty(result.memory.sum()) + " of " + pretty(result.capacity);
  return prediction;
}

/// A server sizes its cache before any request comes.
Prediction predict_start(const Measurement& row, const Evidence* evidence) {
  const Workload& workload = std::get<MeasuredRun>(row.subject).workload;
  Simulator simulator(*row.machine, workload, Fidelity::fast);
  const PagedCache cache =
      paged_cache(simulator, simulator.compile(choose_plan(simulator, workload.plan)),
                  RequestSource(simulator.job()));
  const bool fits = !cache.shortage.positive();
  const double pages = fits ? real(cache.pages) : 0;
  const Bytes tensors = tensor_bytes(cache.rest);
  EnumMap<Observable, double> found;
  found[Observable::cache_tokens] = pages * real(cache.page_tokens);
  found[Observable::cache_bytes] = (pages * cache.page).value;
  found[Observable::weight_bytes] = cache.rest[MemoryKind::weights].value;
  found[Observable::activation_bytes] = (tensors - cache.rest[MemoryKind::weights]).value;
  found[Observable::runtime_bytes] =
      (cache.rest[MemoryKind::reserved] + cache.rest[MemoryKind::buffers]).value;
  Prediction prediction{
      found[row.observable], {}, fits, fits ? "" : "judged not to fit its longest request"};
  if (evidence != nullptr) add_interval(prediction, *evidence, row, simulator.precision());
  return prediction;
}

Prediction predict_query(const Measurement& row, Fidelity fidelity, bool with_roofline,
                         const Evidence* evidence) {
  const auto& query = std::get<Query>(row.subject);
  const Answer found = answer(*row.machine, query, fidelity);
  Prediction prediction{row.observable == Observable::power ? found.power.value
                                                            : found.time / microseconds(1)};
  if (with_roofline)
    prediction.roofline = plain_roofline(*row.machine, query, found) / microseconds(1);
  if (evidence != nullptr) add_interval(prediction, *evidence, row, query);
  return prediction;
}

/// `known` is the row's run, if another of its columns has had it simulated.
Prediction predict_column(const Measurement& row, Fidelity fidelity, bool with_roofline,
                          const Evidence* evidence, std::optional<Result>& known) {
  Prediction prediction{.note = row.problem};
  if (!row.problem.empty()) return prediction;
  try {
    with_roofline &= row.observable == Observable::speed;
    if (std::holds_alternative<Query>(row.subject)) {
      prediction = predict_query(row, fidelity, with_roofline, evidence);
    } else if (row.observable >= Observable::cache_tokens) {
      prediction = predict_start(row, evidence);
    } else {
      prediction = predict_run(row, fidelity, with_roofline, evidence, known);
    }
  } catch (const InputError& error) {
    prediction.note = error.what();
  }
  if (prediction.value && row.measured) {
    prediction.error = row.observable == Observable::fits ? *prediction.value - *row.measured
                                                          : *prediction.value / *row.measured - 1;
  }
  return prediction;
}

}  // namespace

Prediction predict(const Measurement& row, Fidelity fidelity, bool with_roofline,
                   const Evidence* evidence) {
  std::optional<Result> known;
  return predict_column(row, fidelity, with_roofline, evidence, known);
}

std::vector<Prediction> predict_all(std::span<const Measurement> rows, Fidelity fidelity,
                                    bool with_roofline, const Evidence* evidence) {
  std::vector<Prediction> predictions(rows.size());
  const auto continues = [&](std::size_t index) {
    const Measurement& row = rows[index];
    return index > 0 && row.line > 0 && row.line == rows[index - 1].line &&
           row.machine == rows[index - 1].machine;
  };
  tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t first) {
    if (continues(first)) return;
    std::optional<Result> known;
    for (std::size_t index = first; index == first || (index < rows.size() && continues(index));
         ++index)
      predictions[index] = predict_column(rows[index], fidelity, with_roofline, evidence, known);
  });
  return predictions;
}

}  // namespace ridgesim
