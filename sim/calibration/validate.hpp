#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "calibration/query.hpp"
#include "study/scenario.hpp"

namespace ridgesim {

/// What was measured of a whole run.
enum class RunMetric : std::uint8_t {
  step_time_s,
  ttft_ms,
  tpot_ms,
  e2e_ms,
  output_tokens_per_s,
  prefill_tokens_per_s
};
constexpr auto names_of(RunMetric) {
  return words("step_time_s", "ttft_ms", "tpot_ms", "e2e_ms", "output_tokens_per_s",
               "prefill_tokens_per_s");
}

struct MeasuredRun {
  Workload workload;
  RunMetric metric = RunMetric::step_time_s;
};

/// One measured figure. The labels and the figure itself never reach a prediction.
struct Measurement {
  struct Labels {
    std::string id, source, grade, chip;
    bool assumed = false;
    bool marked = false;  ///< Picked out by the reader's caller.
  };
  Labels labels;
  std::optional<double> measured;    ///< In the row's own unit: microseconds for an operator.
  std::shared_ptr<Machine> machine;  ///< Shared by rows with the same hardware and software.
  std::variant<Query, MeasuredRun> subject;
  std::string problem;  ///< Why the row could not be read, if it could not.
};

struct Prediction {
  std::optional<double> value;
  std::optional<double> error;  ///< Predicted over measured, less 1.
  bool fits = true;
  std::string note;
  /// What the datasheet's peak and bandwidths alone would predict. Only `validate` fills it in.
  std::optional<double> roofline = std::nullopt;
};

Prediction predict(const Measurement& row, Fidelity fidelity = Fidelity::fast,
                   bool with_roofline = false);
std::vector<Prediction> predict_all(std::span<const Measurement> rows,
                                    Fidelity fidelity = Fidelity::fast, bool with_roofline = false);

struct ErrorSummary {
  std::string grade;
  std::string by;  ///< "all", "unassumed", "chip" or "source".
  std::string group;
  Count rows = 0;
  double mean = 0;  ///< These three are of the absolute error.
  double median = 0;
  double p90 = 0;
  double bias = 0;  ///< The mean signed error.
};

ErrorSummary summarise(const std::vector<double>& errors);

struct Validation {
  std::vector<Measurement> rows;
  std::vector<Prediction> predictions;
  std::vector<ErrorSummary> summaries;
  Count unpredicted = 0;
  Count judged_not_to_fit = 0;
};

Validation validate(std::vector<Measurement> rows, Fidelity fidelity);

}  // namespace ridgesim
