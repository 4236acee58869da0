#include "calibration/calibrate.hpp"

#include <ceres/ceres.h>
#include <ceres/normal_prior.h>
#include <fmt/format.h>

#include <Eigen/Dense>
#include <algorithm>

#include "calibration/residuals.hpp"

namespace ridgesim {
namespace {

/// Errors below this are weighted as in least squares, and larger ones by their size alone, so that
/// a few odd rows do not steer the calibration.
constexpr double noise = 0.02;
/// Moving a constant across its whole range must win this much, summed over the rows' errors. That
/// keeps one that the rows say nothing about where it was.
constexpr double reluctance = 0.2;

/// All the rows are predicted together for each point, and each then reads its own part.
class Evaluation final : public ceres::EvaluationCallback {
 public:
  Evaluation(Residuals& residuals, const Eigen::VectorXd& point, double interval)
      : residuals_(residuals), point_(point), interval_(interval) {}

  void PrepareForEvaluation(bool with_slopes, bool moved) override {
    if (moved || values.size() == 0) values = residuals_.at(point_);
    if (!with_slopes) return;
    slopes = residuals_.slopes(point_, values, interval_);
    // Ceres cuts a step off at the bounds. A constant that pushes against its bound is held still,
    // so that the others' steps do not count on its moving.
    const Eigen::VectorXd pull =
        slopes.transpose() *
        (values.array() / (values.array().square() + noise * noise).sqrt()).matrix();
    for (Eigen::Index index = 0; index < point_.size(); ++index) {
      if ((point_[index] <= 0 && pull[index] > 0) || (point_[index] >= 1 && pull[index] < 0))
        slopes.col(index).setZero();
    }
  }

  Eigen::VectorXd values;
  Eigen::MatrixXd slopes;

 private:
  Residuals& residuals_;
  const Eigen::VectorXd& point_;
  double interval_;
};

class RowCost final : public ceres::CostFunction {
 public:
  RowCost(const Evaluation& evaluation, Eigen::Index row, Eigen::Index parameters)
      : evaluation_(evaluation), row_(row) {
    set_num_residuals(1);
    mutable_parameter_block_sizes()->push_back(static_cast<std::int32_t>(parameters));
  }

  bool Evaluate(const double* const* /*point*/, double* residual, double** slopes) const override {
    *residual = evaluation_.values[row_];
    if (slopes != nullptr && slopes[0] != nullptr)
      Eigen::RowVectorXd::Map(slopes[0], evaluation_.slopes.cols()) = evaluation_.slopes.row(row_);
    return true;
  }

 private:
  const Evaluation& evaluation_;
  Eigen::Index row_;
};

void minimise(Residuals& residuals, Eigen::VectorXd& point, const Eigen::VectorXd& start,
              double interval) {
  Evaluation evaluation(residuals, point, interval);
  ceres::Problem::Options settings;
  settings.evaluation_callback = &evaluation;
  ceres::Problem problem(settings);
  const Eigen::Index size = point.size();
  for (Eigen::Index row = 0; row < residuals.rows(); ++row)
    problem.AddResidualBlock(new RowCost(evaluation, row, size), new ceres::SoftLOneLoss(noise),
                             point.data());
  const ceres::Matrix stiffness =
      ceres::Matrix::Identity(size, size) * std::sqrt(2 * noise * reluctance);
  problem.AddResidualBlock(new ceres::NormalPrior(stiffness, start), nullptr, point.data());
  for (int index = 0; index < size; ++index) {
    problem.SetParameterLowerBound(point.data(), index, 0);
    problem.SetParameterUpperBound(point.data(), index, 1);
  }

  ceres::Solver::Options options;
  options.linear_solver_type = ceres::DENSE_QR;
  options.logging_type = ceres::SILENT;
  options.max_num_iterations = 30;
  options.function_tolerance = 1e-3;
  options.initial_trust_region_radius = 30;
  options.max_num_line_search_step_size_iterations = 0;
  ceres::Solver::Summary summary;
  ceres::Solve(options, &problem, &summary);
}

/// A cost that is hidden behind another, as the host's often is, has no slope until it shows. A
/// parameter on such a plateau is tried across its range.
void leave_plateaus(Residuals& residuals, Eigen::VectorXd& point) {
  const Eigen::VectorXd values = residuals.at(point);
  const Eigen::MatrixXd slopes = residuals.slopes(point, values, 0.02);
  double least = values.lpNorm<1>();
  for (Eigen::Index index = 0; index < point.size(); ++index) {
    constexpr double level = 0.01;
    if (slopes.col(index).cwiseAbs().mean() > level) continue;
    for (const double place : {0.1, 0.2, 0.3, 0.5}) {
      Eigen::VectorXd other = point;
      other[index] = place;
      const double error = residuals.at(other).lpNorm<1>();
      // So long a jump needs more than a few rows' say.
      constexpr double worthwhile = 0.92;
      if (error > std::min(least - reluctance, least * worthwhile)) continue;
      least = error;
      point = other;
    }
  }
}

/// Sets each parameter's standard error and rival, from the slopes at the calibrated point.
void identify(Residuals& residuals, const Eigen::VectorXd& point,
              std::vector<Parameter>& parameters) {
  const Eigen::VectorXd values = residuals.at(point);
  const Eigen::MatrixXd slopes = residuals.slopes(point, values, 0.02);
  const double scatter = std::max(noise, std::sqrt(values.array().square().mean()));
  const Eigen::MatrixXd overlap = slopes.transpose() * slopes;
  // Knowing nothing but the bounds is a variance of a twelfth.
  const Eigen::MatrixXd covariance =
      (overlap / (scatter * scatter) + 12 * Eigen::MatrixXd::Identity(point.size(), point.size()))
          .inverse();
  for (Eigen::Index index = 0; index < point.size(); ++index) {
    Parameter& own = parameters[static_cast<std::size_t>(index)];
    own.standard_error = std::sqrt(covariance(index, index)) * (own.most - own.least);
    double closest = 0.995;
    for (Eigen::Index other = 0; other < point.size(); ++other) {
      const double sizes = std::sqrt(overlap(index, index) * overlap(other, other));
      if (other == index || std::abs(overlap(index, other)) <= closest * sizes) continue;
      closest = std::abs(overlap(index, other)) / sizes;
      own.rival = parameters[static_cast<std::size_t>(other)].key;
    }
  }
}

// A parameter's influence is the mean change in the logarithm of a prediction when it changes by a
// fifth.
void keep_most_influential(std::span<const Measurement> rows, std::vector<Parameter>& parameters) {
  if (rows.empty()) parameters.clear();
  if (parameters.empty()) return;
  Residuals residuals(rows, parameters);
  const Eigen::VectorXd point = residuals.present();
  const Eigen::VectorXd values = residuals.at(point);
  std::vector<double> influences;
  for (const Parameter& p : parameters) {
    const double interval = 0.2 * std::abs(p.before) / (p.most - p.least);
    const Eigen::Index index = std::ssize(influences);
    influences.push_back(
        interval > 0 ? residuals.slope(point, values, index, interval).cwiseAbs().mean() * interval
                     : 0);
  }
  residuals.move_to(point);
  std::vector<double> ranked = influences;
  std::sort(ranked.rbegin(), ranked.rend());
  constexpr double negligible = 1e-3;
  const double threshold = std::max(
      negligible,
      ranked[std::clamp<std::size_t>(rows.size() / 4, 1, std::min<std::size_t>(12, ranked.size())) -
             1]);
  auto influence = influences.begin();
  std::erase_if(parameters, [&](const Parameter&) { return *influence++ < threshold; });
}

double rounded(double value) {
  return std::stod(fmt::format("{:.3g}", std::abs(value) < 1e-6 ? 0 : value));
}

}  // namespace

std::string Parameter::text() const {
  return fmt::format("{}{}{}", rounded(value), unit.empty() ? "" : " ", unit);
}

std::string Parameter::doubt() const {
  if (value <= least || value >= most) return "at its bound";
  if (!rival.empty()) return "cannot be told from " + rival;
  constexpr double of_the_range = 0.2;
  return standard_error > of_the_range * (most - least) ? "the rows say little about it" : "";
}

// The model has steps in it (waves, a change of tile), so slopes are taken over a wide interval
// first and a narrow one last.
void calibrate_parameters(std::span<const Measurement> rows, std::vector<Parameter>& parameters) {
  Residuals residuals(rows, parameters);
  Eigen::VectorXd point = residuals.present();
  leave_plateaus(residuals, point);
  const Eigen::VectorXd start = point;
  for (const double interval : {0.08, 0.02}) minimise(residuals, point, start, interval);
  identify(residuals, point, parameters);
  residuals.move_to(point);
  for (Parameter& parameter : parameters) parameter.set(rounded(parameter.value));
}

// Watts also follow from times, but a calibration that moved a time to mend them would spoil it.
void keep_influential(std::span<const Measurement> rows, std::vector<Parameter>& parameters) {
  std::vector<Measurement> watts;
  std::vector<Measurement> others;
  for (const Measurement& row : rows)
    (row.observable == Observable::power ? watts : others).push_back(row);
  std::vector<Parameter> energies = parameters;
  std::erase_if(energies, [](const Parameter& p) { return !p.key.ends_with("energy"); });
  keep_most_influential(watts, energies);
  keep_most_influential(others, parameters);
  for (const Parameter& energy : energies) {
    if (std::ranges::count(parameters, energy.key, &Parameter::key) == 0)
      parameters.push_back(energy);
  }
  if (parameters.empty())
    throw InputError(
        "", "these rows depend on none of the chip's calibrated constants; name keys with --fit");
}

ErrorSummary error_on(std::span<const Measurement> rows) {
  std::vector<double> errors;
  for (const Prediction& prediction : predict_all(rows)) {
    if (prediction.error) errors.push_back(*prediction.error);
  }
  return summarise(errors);
}

}  // namespace ridgesim
