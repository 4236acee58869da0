#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "calibration/query.hpp"
#include "study/evidence.hpp"
#include "study/interval.hpp"
#include "study/scenario.hpp"

namespace ridgesim {

/// Which time or rate of a whole run was measured.
enum class RunMetric : std::uint8_t {
  step_time_s,
  ttft_ms,
  tpot_ms,
  e2e_ms,
  output_tokens_per_s,
  prefill_tokens_per_s,
  ttft_median_ms,
  ttft_p99_ms,
  tpot_median_ms,
  tpot_p99_ms
};
constexpr auto names_of(RunMetric) {
  return words("step_time_s", "ttft_ms", "tpot_ms", "e2e_ms", "output_tokens_per_s",
               "prefill_tokens_per_s", "ttft_median_ms", "ttft_p99_ms", "tpot_median_ms",
               "tpot_p99_ms");
}

/// What a measured column holds. All but the first two are of one chip's memory.
enum class Observable : std::uint8_t {
  speed,           ///< An operator's microseconds, or a run's `RunMetric`.
  power,           ///< One chip's mean watts.
  tensor_bytes,    ///< The most that tensors held.
  reserved_bytes,  ///< The same with the allocator's reserve.
  fits,            ///< 1, or 0 if the run was out of memory.
  cache_tokens,    ///< This and the rest are what a server finds as it starts.
  cache_bytes,
  weight_bytes,
  activation_bytes,
  runtime_bytes
};
constexpr auto names_of(Observable) {
  return words("speed", "power", "tensor_bytes", "reserved_bytes", "fits", "cache_tokens",
               "cache_bytes", "weight_bytes", "activation_bytes", "runtime_bytes");
}

constexpr bool is_rate(RunMetric metric) {
  return metric == RunMetric::output_tokens_per_s || metric == RunMetric::prefill_tokens_per_s;
}

struct MeasuredRun {
  Workload workload;
  RunMetric metric = RunMetric::step_time_s;
  bool steady = false;  ///< A server was measured while its clients kept it full.
};

/// One measured figure. The labels and the figure itself never reach a prediction.
struct Measurement {
  struct Labels {
    std::string id, source, grade, chip;
    bool assumed = false;
    bool marked = false;  ///< Picked out by the reader's caller.
    std::string column = {};
  };
  Labels labels;
  std::optional<double> measured;    ///< In the row's own unit: microseconds for an operator.
  std::shared_ptr<Machine> machine;  ///< Shared by rows with the same hardware and software.
  std::variant<Query, MeasuredRun> subject;
  std::string problem;  ///< Why the row could not be read, if it could not.
  Observable observable = Observable::speed;
  int line = 0;  ///< In its file. The columns of one line share one simulation.
};

struct Prediction {
  std::optional<double> value;
  /// Predicted over measured, less 1. For `fits` it is their difference.
  std::optional<double> error;
  bool fits = true;
  std::string note;
  /// What the datasheet's peak and bandwidths alone would predict. Only `validate` fills it in.
  std::optional<double> roofline = std::nullopt;
  double fullness = 0;  ///< A run's memory over the chip's.
  /// The 90% interval and what it rests on, if evidence was given.
  std::optional<Interval> interval = std::nullopt;
  std::optional<Estimate> estimate = std::nullopt;
  Watts ceiling = {};  ///< The limit that a chip's power cannot pass, if it has one.
};

Prediction predict(const Measurement& row, Fidelity fidelity = Fidelity::fast,
                   bool with_roofline = false, const Evidence* evidence = nullptr);
std::vector<Prediction> predict_all(std::span<const Measurement> rows,
                                    Fidelity fidelity = Fidelity::fast, bool with_roofline = false,
                                    const Evidence* evidence = nullptr);

}  // namespace ridgesim
