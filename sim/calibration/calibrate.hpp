#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "calibration/validate.hpp"

namespace ridgesim {

/// A constant to calibrate: one field, in every machine that shares it.
struct Parameter {
  std::string key;
  Location where;  ///< The line that gives it, if it is to be rewritten.
  std::string unit;
  double scale = 1;  ///< Base units in one `unit`.
  double least = 0;  ///< These are in `unit`.
  double most = 0;
  double initial = 0;  ///< The field's default.
  double before = 0;
  double value = 0;
  std::vector<double*> targets;
  double standard_error = 0;  ///< Of the calibrated value, in `unit`.
  std::string rival = {};     ///< A key that moves the rows in nearly the same way, if any does.

  void set(double in_units) {
    value = in_units;
    for (double* target : targets) *target = in_units * scale;
  }
  /// The value as a description would give it.
  [[nodiscard]] std::string text() const;
  /// Why the rows do not pin the value down, or nothing if they do.
  [[nodiscard]] std::string doubt() const;
};

/// Moves the parameters, within their bounds, to minimise the rows' absolute error in the
/// logarithm. The rows' machines are changed in place, and end with the values rounded as `text`
/// gives them.
void calibrate_parameters(std::span<const Measurement> rows, std::vector<Parameter>& parameters);

/// Keeps the parameters that move the rows' predictions most: at most a dozen, and no more than one
/// for every four rows. Watts choose only among the energies.
void keep_influential(std::span<const Measurement> rows, std::vector<Parameter>& parameters);

ErrorSummary error_on(std::span<const Measurement> rows);

}  // namespace ridgesim
