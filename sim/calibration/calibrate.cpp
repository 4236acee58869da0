#include "calibration/calibrate.hpp"

#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <algorithm>

#include "planning/cancel.hpp"

namespace ridgesim {
namespace {

using Values = Eigen::VectorXd;

/// Errors below this are weighted as in least squares, and larger ones by their size alone, so that
/// a few odd rows do not steer the fit.
constexpr double noise = 0.02;

/// Levenberg-Marquardt with reweighting, on parameters scaled to their bounds.
class Fitter {
 public:
  Fitter(std::span<const Measurement> rows, std::vector<Parameter>& parameters)
      : rows_(rows), parameters_(parameters), point_(std::ssize(parameters)) {
    Eigen::Index index = 0;
    for (const Parameter& p : parameters)
      point_[index++] = (p.value - p.least) / (p.most - p.least);
    residuals_ = residuals_at(point_);
  }

  // The model has steps in it (waves, a change of tile), so slopes are taken over a wide interval
  // first and a narrow one last.
  void run() {
    constexpr int most_iterations = 25;
    for (const double interval : {0.04, 0.01, 0.002}) {
      for (int iteration = 0; iteration < most_iterations && improve(interval); ++iteration) {
      }
    }
    apply(point_);
  }

  /// The mean change in the logarithm of a prediction when a parameter changes by a fifth.
  double influence(Eigen::Index index) {
    const Parameter& p = parameters_[static_cast<std::size_t>(index)];
    const double interval = 0.2 * std::abs(p.before) / (p.most - p.least);
    const double change = interval > 0 ? slopes(index, interval).cwiseAbs().mean() * interval : 0;
    apply(point_);
    return change;
  }

 private:
  void apply(const Values& point) {
    Eigen::Index index = 0;
    for (Parameter& p : parameters_) p.set(p.least + point[index++] * (p.most - p.least));
  }

  Values residuals_at(const Values& point) {
    stop_if_cancelled();
    apply(point);
    Values residuals(std::ssize(rows_));
    Eigen::Index row = 0;
    // A row that cannot be predicted counts as a large error, so the fit gains nothing by losing
    // it.
    for (const Prediction& prediction : predict_all(rows_))
      residuals[row++] = prediction.error ? std::log1p(*prediction.error) : 3;
    return residuals;
  }

  static Values softened(const Values& residuals) {
    return (residuals.array().square() + noise * noise).sqrt();
  }
  static double loss(const Values& residuals) { return softened(residuals).sum(); }

  Values slopes(Eigen::Index index, double interval) {
    Values above = point_;
    Values below = point_;
    above[index] = std::min(1.0, above[index] + interval / 2);
    below[index] = std::max(0.0, below[index] - interval / 2);
    return (residuals_at(above) - residuals_at(below)) / (above[index] - below[index]);
  }

  /// Solves the linearised problem, reweighting it until it has settled.
  [[nodiscard]] Values step(const Eigen::MatrixXd& jacobian, double damping) const {
    const double stiffness = damping * static_cast<double>(rows_.size());
    Values next = point_;
    constexpr int reweightings = 6;
    for (int round = 0; round < reweightings; ++round) {
      const Values expected = residuals_ + jacobian * (next - point_);
      const Eigen::MatrixXd weighted =
          jacobian.transpose() * softened(expected).cwiseInverse().asDiagonal();
      const Values descent = -weighted * expected - stiffness * (next - point_);
      Eigen::MatrixXd normal = weighted * jacobian;
      for (Eigen::Index i = 0; i < next.size(); ++i) {
        const bool against_bound =
            (next[i] <= 0 && descent[i] < 0) || (next[i] >= 1 && descent[i] > 0);
        normal(i, i) += against_bound ? 1e15 : stiffness;
      }
      next = (next + normal.llt().solve(descent)).cwiseMax(0).cwiseMin(1);
    }
    return next;
  }

  bool improve(double interval) {
    Eigen::MatrixXd jacobian(residuals_.size(), point_.size());
    for (Eigen::Index index = 0; index < point_.size(); ++index)
      jacobian.col(index) = slopes(index, interval);
    const double before = loss(residuals_);
    Values best_point = point_;
    Values best = residuals_;
    for (const double damping : {0.01, 0.05, 0.3, 2.0, 15.0}) {
      const Values point = step(jacobian, damping);
      Values residuals = residuals_at(point);
      if (loss(residuals) >= loss(best)) continue;
      best = std::move(residuals);
      best_point = point;
    }
    point_ = best_point;
    residuals_ = best;
    constexpr double worthwhile = 1e-3;
    return loss(residuals_) < before * (1 - worthwhile);
  }

  std::span<const Measurement> rows_;
  std::vector<Parameter>& parameters_;
  Values point_;
  Values residuals_;
};

double rounded(double value) {
  return std::stod(fmt::format("{:.3g}", std::abs(value) < 1e-6 ? 0 : value));
}

}  // namespace

std::string Parameter::text() const {
  return fmt::format("{}{}{}", rounded(value), unit.empty() ? "" : " ", unit);
}

void fit(std::span<const Measurement> rows, std::vector<Parameter>& parameters) {
  Fitter(rows, parameters).run();
  for (Parameter& parameter : parameters) parameter.set(rounded(parameter.value));
}

void keep_influential(std::span<const Measurement> rows, std::vector<Parameter>& parameters) {
  Fitter fitter(rows, parameters);
  std::vector<double> influences;
  for (Eigen::Index index = 0; index < std::ssize(parameters); ++index)
    influences.push_back(fitter.influence(index));
  std::vector<double> ranked = influences;
  std::sort(ranked.rbegin(), ranked.rend());
  constexpr double negligible = 1e-3;
  const double threshold = std::max(
      negligible,
      ranked[std::clamp<std::size_t>(rows.size() / 4, 1, std::min<std::size_t>(12, ranked.size())) -
             1]);
  auto influence = influences.begin();
  std::erase_if(parameters, [&](const Parameter&) { return *influence++ < threshold; });
  if (parameters.empty())
    throw InputError(
        "", "these rows depend on none of the chip's fitted constants; name keys with --fit");
}

ErrorSummary error_on(std::span<const Measurement> rows) {
  std::vector<double> errors;
  for (const Prediction& prediction : predict_all(rows)) {
    if (prediction.error) errors.push_back(*prediction.error);
  }
  return summarise(errors);
}

}  // namespace ridgesim
