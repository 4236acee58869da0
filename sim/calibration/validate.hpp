#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calibration/measurement.hpp"

namespace ridgesim {

struct ErrorSummary {
  std::string grade;
  std::string by;  ///< "all", "unassumed", "chip", "source" or, for `fits`, "outcome".
  std::string group;
  Count rows = 0;
  double mean = 0;  ///< These three are of the absolute error.
  double median = 0;
  double p90 = 0;
  double bias = 0;  ///< The mean signed error.
  /// The share of the rows whose measurement is inside their interval, if they have one.
  std::optional<double> inside = std::nullopt;
};

ErrorSummary summarise(const std::vector<double>& errors);

struct Validation {
  std::vector<Measurement> rows;
  std::vector<Prediction> predictions;
  std::vector<ErrorSummary> summaries;
  Count unpredicted = 0;
  Count judged_not_to_fit = 0;
};

/// Of rows that have been predicted already.
Validation scored(std::vector<Measurement> rows, std::vector<Prediction> predictions);

Validation validate(std::vector<Measurement> rows, Fidelity fidelity,
                    const Evidence* evidence = nullptr);

}  // namespace ridgesim
