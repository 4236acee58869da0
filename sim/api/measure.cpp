#include "api/measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.hpp"
#include "input/arguments.hpp"
#include "input/calibration_targets.hpp"
#include "input/csv.hpp"
#include "input/evidence_file.hpp"
#include "input/text_file.hpp"

namespace ridgesim::api {
namespace {

Entries parse(const Overrides& overrides) {
  Entries entries;
  for (const std::string& argument : overrides) entries.push_back(parse_argument(argument));
  return entries;
}

std::vector<RowFilter> filters_of(const Conditions& conditions) {
  std::vector<RowFilter> filters;
  for (const Entry& entry : parse(conditions)) {
    const bool negated = entry.key.ends_with('!');
    filters.push_back({entry.key.substr(0, entry.key.size() - (negated ? 1 : 0)),
                       split(entry.value, ","), negated});
  }
  return filters;
}

/// Every row has a fixed place in [0, 1), evenly spread, so that the same rows are always held.
bool in_share(std::size_t index, double share) {
  constexpr double golden = 0.6180339887498949;
  return std::fmod(static_cast<double>(index + 1) * golden, 1) < share;
}

struct Split {
  std::vector<Measurement> calibrated;
  std::vector<Measurement> held;
  Origins origins;
};

Split read_rows(const CalibrationRequest& request, std::vector<std::string>& notices) {
  Split split;
  for (const std::string& path : request.files) {
    MeasurementFile file =
        read_measurements(path, parse(request.overrides), filters_of(request.where),
                          filters_of(request.held), request.metrics);
    notices.insert(notices.end(), file.notices.begin(), file.notices.end());
    const std::vector<Prediction> predictions = predict_all(file.rows);
    for (std::size_t index = 0; index < file.rows.size(); ++index) {
      const Measurement& row = file.rows[index];
      if (!predictions[index].error) {
        if (row.measured || !row.problem.empty())
          notices.push_back(
              fmt::format("{} is left out: {}", row.labels.id, predictions[index].note));
        continue;
      }
      // A line's figures are held back together.
      const bool held = request.held.empty()
                            ? in_share(index / file.columns.size(), request.held_share)
                            : row.labels.marked;
      (held ? split.held : split.calibrated).push_back(row);
      split.origins.insert(*file.origins.find(row.machine.get()));
    }
  }
  if (split.calibrated.empty())
    throw InputError(
        "", "no measured rows are left to calibrate with; check the files and the conditions");
  return split;
}

/// A default of 0 may mean "no limit". Predictions jump as such a constant leaves it, which would
/// stop the calibration at its first step, so that one starts a little way into its range.
void start_from_defaults(std::span<const Measurement> rows, std::vector<Parameter>& parameters) {
  constexpr double hair = 1e-6;
  constexpr double jump = 0.01;
  constexpr double inside = 0.1;
  for (Parameter& parameter : parameters) parameter.set(parameter.initial);
  double error = error_on(rows).mean;
  for (Parameter& parameter : parameters) {
    if (parameter.initial != 0 || parameter.least != 0) continue;
    parameter.set(hair * parameter.most);
    const bool jumps = std::abs(error_on(rows).mean - error) > jump;
    parameter.set(jumps ? inside * parameter.most : 0);
    if (jumps) error = error_on(rows).mean;
  }
}

}  // namespace

ValidationReport validate(const std::string& path, const Overrides& overrides,
                          const Conditions& where, Fidelity fidelity, const std::string& metric) {
  MeasurementFile file = read_measurements(path, parse(overrides), filters_of(where), {},
                                           metric.empty() ? Conditions{} : Conditions{metric});
  if (file.rows.empty())
    throw InputError({path}, "",
                     where.empty() ? "has no rows under its header; add some"
                                   : "has no rows that meet the conditions; loosen them");
  std::vector<Prediction> all = predict_all(file.rows, fidelity, true, &shipped_evidence());
  const auto score = [&](std::size_t column) {
    std::vector<Measurement> rows;
    std::vector<Prediction> predictions;
    for (std::size_t index = column; index < file.rows.size(); index += file.columns.size()) {
      Measurement& row = file.rows[index];
      if (column > 0 && !row.measured && row.problem.empty()) continue;
      rows.push_back(std::move(row));
      predictions.push_back(std::move(all[index]));
    }
    return scored(std::move(rows), std::move(predictions));
  };
  ValidationReport report{score(0), file.kind, file.notices, file.columns.front()};
  for (std::size_t column = 1; column < file.columns.size(); ++column) {
    if (Validation other = score(column); !other.rows.empty())
      report.others.emplace_back(file.columns[column], std::move(other));
  }
  return report;
}

void write_predictions(const Validation& validation, const std::string& path) {
  const auto number = [](const std::optional<double>& value) {
    return value ? fmt::format("{:.9g}", *value) : "";
  };
  std::string text = csv_line({"id", "predicted", "measured", "error", "note", "low", "high"});
  for (std::size_t index = 0; index < validation.rows.size(); ++index) {
    const Measurement& row = validation.rows[index];
    const Prediction& prediction = validation.predictions[index];
    const std::optional<Interval>& interval = prediction.interval;
    text +=
        csv_line({row.labels.id, number(prediction.value), number(row.measured),
                  number(prediction.error), prediction.note, interval ? number(interval->low) : "",
                  interval ? number(interval->high) : ""});
  }
  write_text(path, text);
}

Calibration calibrate(const CalibrationRequest& request) {
  Calibration result;
  const Split rows = read_rows(request, result.notices);
  const CalibrationTargets targets =
      request.refit.empty()
          ? CalibrationTargets::by_key(rows.origins, request.keys)
          : CalibrationTargets::by_file(rows.origins, request.refit, request.keys);
  result.parameters = targets.parameters();
  if (request.keys.empty() && request.refit.empty())
    keep_influential(rows.calibrated, result.parameters);
  result.fitted_before = error_on(rows.calibrated);
  result.held_before = error_on(rows.held);
  for (Parameter& parameter : result.parameters) parameter.set(parameter.value);
  if (request.restart) start_from_defaults(rows.calibrated, result.parameters);
  calibrate_parameters(rows.calibrated, result.parameters);
  result.fitted_after = error_on(rows.calibrated);
  result.held_after = error_on(rows.held);
  if (result.held_after.mean > 1.1 * result.held_before.mean + 0.005)
    result.notices.emplace_back(
        "the rows that were held back are predicted worse than before, so do not trust these "
        "constants; measure more rows, or on a quieter machine");
  result.held = ridgesim::validate(rows.held, Fidelity::fast, &shipped_evidence());
  if (request.refit.empty()) {
    result.yaml = targets.extension(result.parameters);
    if (std::ranges::any_of(request.keys,
                            [](const auto& key) { return key.starts_with("software."); }))
      result.notices.emplace_back(
          "the description names the rows' software profile, which every job on it will then use; "
          "give software=NAME for another kind of job");
  } else {
    result.rewritten = CalibrationTargets::rewrite(result.parameters);
  }
  for (Parameter& parameter : result.parameters) parameter.targets.clear();
  return result;
}

void write_file(const std::string& path, const std::string& text) { write_text(path, text); }

}  // namespace ridgesim::api
