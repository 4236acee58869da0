#pragma once

#include <string>
#include <utility>
#include <vector>

#include "calibration/calibrate.hpp"
#include "input/measurements.hpp"

namespace ridgesim {

/// The fields that a calibration moves, and how their new values are written down.
class CalibrationTargets {
 public:
  /// The given keys, or with none every field that may be calibrated. The rows must share one chip.
  static CalibrationTargets by_key(const Origins& origins, const std::vector<std::string>& keys);
  /// The lines marked `# fitted` in some files, or those of them with one of `keys`. All that
  /// inherit a line share its value.
  static CalibrationTargets by_file(const Origins& origins, const std::vector<std::string>& files,
                                    const std::vector<std::string>& keys);

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
  /// For `by_key`: a small description that extends the chip.
  [[nodiscard]] std::string extension(const std::vector<Parameter>& calibrated) const;
  /// For `by_file`: each file's path and new text.
  static std::vector<std::pair<std::string, std::string>> rewrite(
      const std::vector<Parameter>& calibrated);

 private:
  void add(const Field& field, const Field& neutral, const Location& where);

  std::vector<Parameter> parameters_;
  std::string chip_;
  std::string software_;
};

}  // namespace ridgesim
