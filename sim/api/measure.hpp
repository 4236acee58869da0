#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/load.hpp"
#include "calibration/calibrate.hpp"

/// Comparing with measurements, and calibrating with them.
namespace ridgesim::api {

/// Rows are chosen by conditions such as `chip=b200,gb200` or `source!=vidur`.
using Conditions = std::vector<std::string>;

struct ValidationReport : Validation {
  std::string kind;
  std::vector<std::string> notices;
  std::string metric = {};  ///< The measured column that the rows are of.
  /// The table's other measured columns, unless one was chosen.
  std::vector<std::pair<std::string, Validation>> others = {};
};

/// With no `metric`, every measured column is scored, and the rows are those of the usual one.
ValidationReport validate(const std::string& path, const Overrides& overrides = {},
                          const Conditions& where = {}, Fidelity fidelity = Fidelity::fast,
                          const std::string& metric = "");

/// Writes id,predicted,measured,error,note,low,high.
void write_predictions(const Validation& validation, const std::string& path);

struct CalibrationRequest {
  std::vector<std::string> files;
  Conditions where;
  Overrides overrides;
  /// The keys to calibrate. With none, the calibrated constants that the rows depend on most.
  std::vector<std::string> keys;
  /// Description files whose lines marked `# fitted` (those with one of `keys`, if there are any)
  /// are calibrated and rewritten.
  std::vector<std::string> refit;
  bool restart = false;     ///< Start from each field's default, not its present value.
  double held_share = 0.2;  ///< Of the rows, kept out of the calibration to test it.
  Conditions held;          ///< Or the rows to keep out.
  /// The measured columns to use, in whichever files have them. With none, all of them.
  std::vector<std::string> metrics = {};
};

struct Calibration {
  std::vector<Parameter> parameters;  ///< Their `targets` are cleared.
  ErrorSummary fitted_before, fitted_after, held_before, held_after;
  /// A description that extends the rows' chip. Empty with `refit`.
  std::string yaml;
  /// With `refit`, each file's path and new text.
  std::vector<std::pair<std::string, std::string>> rewritten;
  std::vector<std::string> notices;
  Validation held = {};  ///< The rows that were held back, predicted with the new values.
};

/// Writes nothing.
Calibration calibrate(const CalibrationRequest& request);

/// Replaces a file in one step.
void write_file(const std::string& path, const std::string& text);

}  // namespace ridgesim::api
