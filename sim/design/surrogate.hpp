#pragma once

#include <Eigen/Core>

namespace ridgesim {

/// A smooth stand-in for the simulator among the designs that have been evaluated: cubic radial
/// basis functions with a linear tail (Gutmann, J. Global Optimization 19, 2001). It only proposes
/// designs, and no figure that a user sees comes from it.
class Surrogate {
 public:
  /// A column of `points` is one design, and the same column of `values` has its outputs.
  Surrogate(Eigen::MatrixXd points, const Eigen::MatrixXd& values);

  [[nodiscard]] Eigen::VectorXd at(const Eigen::VectorXd& point) const;
  /// A row for each output, and a column for each coordinate.
  [[nodiscard]] Eigen::MatrixXd slopes_at(const Eigen::VectorXd& point) const;

 private:
  Eigen::MatrixXd points_;
  Eigen::MatrixXd radial_;  ///< By output and point.
  Eigen::MatrixXd linear_;  ///< By output and coordinate.
  Eigen::VectorXd constant_;
};

}  // namespace ridgesim
