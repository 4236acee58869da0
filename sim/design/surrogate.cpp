#include "design/surrogate.hpp"

#include <Eigen/LU>

namespace ridgesim {

Surrogate::Surrogate(Eigen::MatrixXd points, const Eigen::MatrixXd& values)
    : points_(std::move(points)), constant_(values.rowwise().mean()) {
  // Tiles and waves make steps, which a curve through every point would turn into wild swings.
  constexpr double smoothing = 1e-4;
  // A coordinate that never varies would leave its slope undetermined.
  constexpr double slope_damping = 1e-6;
  const Eigen::Index count = points_.cols();
  const Eigen::Index size = points_.rows();
  Eigen::MatrixXd system = Eigen::MatrixXd::Zero(count + size + 1, count + size + 1);
  for (Eigen::Index column = 0; column < count; ++column) {
    system.col(column).head(count) =
        (points_.colwise() - points_.col(column)).colwise().norm().array().cube().transpose();
  }
  system.block(count, 0, size, count) = points_;
  system.row(count + size).head(count).setOnes();
  system.topRightCorner(count, size + 1) = system.bottomLeftCorner(size + 1, count).transpose();
  system.diagonal().head(count).setConstant(smoothing);
  system.diagonal().segment(count, size).setConstant(-slope_damping);

  Eigen::MatrixXd wanted = Eigen::MatrixXd::Zero(system.rows(), values.rows());
  wanted.topRows(count) = (values.colwise() - constant_).transpose();
  const Eigen::MatrixXd solved = system.partialPivLu().solve(wanted).transpose();
  radial_ = solved.leftCols(count);
  linear_ = solved.middleCols(count, size);
  constant_ += solved.rightCols(1);
}

Eigen::VectorXd Surrogate::at(const Eigen::VectorXd& point) const {
  const Eigen::VectorXd cubes = (points_.colwise() - point).colwise().norm().array().cube();
  return radial_ * cubes + linear_ * point + constant_;
}

Eigen::MatrixXd Surrogate::slopes_at(const Eigen::VectorXd& point) const {
  const Eigen::MatrixXd towards = points_.colwise() - point;
  const Eigen::VectorXd distances = towards.colwise().norm();
  return linear_ - 3 * (radial_ * distances.asDiagonal()) * towards.transpose();
}

}  // namespace ridgesim
