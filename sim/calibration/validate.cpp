#include "calibration/validate.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/statistics.hpp"

namespace ridgesim {
namespace {

/// Of rows that have both a prediction and a measurement.
ErrorSummary summarise_rows(const Validation& validation, const std::vector<std::size_t>& members) {
  std::vector<double> errors;
  std::vector<double> hits;
  for (const std::size_t index : members) {
    const Prediction& prediction = validation.predictions[index];
    errors.push_back(*prediction.error);
    if (prediction.interval)
      hits.push_back(prediction.interval->contains(*validation.rows[index].measured) ? 1 : 0);
  }
  ErrorSummary summary = summarise(errors);
  if (!hits.empty()) summary.inside = mean_of(hits);
  return summary;
}

}  // namespace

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

Validation validate(std::vector<Measurement> rows, Fidelity fidelity, const Evidence* evidence) {
  std::vector<Prediction> predictions = predict_all(rows, fidelity, true, evidence);
  return scored(std::move(rows), std::move(predictions));
}

Validation scored(std::vector<Measurement> rows, std::vector<Prediction> predictions) {
  Validation validation{std::move(rows), std::move(predictions)};
  constexpr auto groupings = words("all", "unassumed", "chip", "source", "outcome");
  const bool any_assumed = std::any_of(validation.rows.begin(), validation.rows.end(),
                                       [](const Measurement& row) { return row.labels.assumed; });
  std::map<std::tuple<std::string, std::size_t, std::string>, std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < validation.rows.size(); ++index) {
    const Prediction& prediction = validation.predictions[index];
    const Measurement::Labels& labels = validation.rows[index].labels;
    validation.unpredicted += prediction.value ? 0 : 1;
    validation.judged_not_to_fit += prediction.fits ? 0 : 1;
    if (!prediction.error) continue;
    groups[{labels.grade, 0, ""}].push_back(index);
    if (any_assumed && !labels.assumed) groups[{labels.grade, 1, ""}].push_back(index);
    groups[{labels.grade, 2, labels.chip}].push_back(index);
    if (validation.rows[index].observable == Observable::fits) {
      const char* outcome = validation.rows[index].measured == 0 ? "out of memory" : "fitted";
      groups[{labels.grade, 4, outcome}].push_back(index);
    }
    if (!labels.source.empty()) groups[{labels.grade, 3, labels.source}].push_back(index);
  }
  for (const auto& [key, members] : groups) {
    ErrorSummary& summary = validation.summaries.emplace_back(summarise_rows(validation, members));
    summary.grade = std::get<0>(key);
    summary.by = groupings[std::get<1>(key)];
    summary.group = std::get<2>(key);
  }
  return validation;
}

}  // namespace ridgesim
