#include "calibration/residuals.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/cancel.hpp"

namespace ridgesim {
namespace {

double residual_of(const Measurement& row, const Prediction& prediction) {
  // A row that cannot be predicted counts as a large error, so the calibration gains nothing by
  // losing it.
  constexpr double lost = 3;
  if (!prediction.error) return lost;
  if (row.observable != Observable::fits) return std::max(-lost, std::log1p(*prediction.error));
  // A verdict has no slope, so a wrong one counts by how far the memory is from the capacity.
  return *prediction.error == 0 ? 0 : std::log(prediction.fullness);
}

}  // namespace

Residuals::Residuals(std::span<const Measurement> rows, std::vector<Parameter>& parameters)
    : rows_(rows), parameters_(parameters), reach_(parameters.size()) {
  std::map<Machine*, std::vector<std::size_t>> places;
  for (std::size_t place = 0; place < rows.size(); ++place)
    places[rows[place].machine.get()].push_back(place);
  for (const auto& [machine, own] : places) {
    std::set<double*> members;
    for (const Field& field : fields_of(*machine)) {
      if (double* const* member = std::get_if<double*>(&field.target)) members.insert(*member);
    }
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      if (std::ranges::any_of(parameters[index].targets,
                              [&](double* target) { return members.contains(target); }))
        reach_[index].insert(reach_[index].end(), own.begin(), own.end());
    }
  }
}

Eigen::VectorXd Residuals::present() const {
  Eigen::VectorXd point(std::ssize(parameters_));
  Eigen::Index index = 0;
  for (const Parameter& p : parameters_) point[index++] = (p.value - p.least) / (p.most - p.least);
  return point;
}

void Residuals::move_to(const Eigen::VectorXd& point) {
  Eigen::Index index = 0;
  for (Parameter& p : parameters_) p.set(p.least + point[index++] * (p.most - p.least));
}

void Residuals::update(Eigen::VectorXd& values, const std::vector<std::size_t>& places) const {
  stop_if_cancelled();
  // The columns of one line share a simulation, so neighbouring rows are predicted together.
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (const std::size_t place : places) {
    if (runs.empty() || runs.back().first + runs.back().second != place)
      runs.emplace_back(place, 0);
    ++runs.back().second;
  }
  tbb::parallel_for_each(runs, [&](const auto& run) {
    std::size_t place = run.first;
    for (const Prediction& prediction : predict_all(rows_.subspan(run.first, run.second))) {
      values[static_cast<Eigen::Index>(place)] = residual_of(rows_[place], prediction);
      ++place;
    }
  });
  stop_if_cancelled();
}

Eigen::VectorXd Residuals::at(const Eigen::VectorXd& point) {
  move_to(point);
  std::vector<std::size_t> places(rows_.size());
  std::iota(places.begin(), places.end(), 0);
  Eigen::VectorXd values(rows());
  update(values, places);
  return values;
}

Eigen::VectorXd Residuals::slope(const Eigen::VectorXd& point, const Eigen::VectorXd& values,
                                 Eigen::Index index, double interval) {
  const auto moved_to = [&](double place) {
    Eigen::VectorXd other = point;
    other[index] = place;
    move_to(other);
    Eigen::VectorXd moved = values;
    if (place != point[index]) update(moved, reach_[static_cast<std::size_t>(index)]);
    return moved;
  };
  const double above = std::min(1.0, point[index] + interval / 2);
  const double below = std::max(0.0, point[index] - interval / 2);
  return (moved_to(above) - moved_to(below)) / (above - below);
}

Eigen::MatrixXd Residuals::slopes(const Eigen::VectorXd& point, const Eigen::VectorXd& values,
                                  double interval) {
  Eigen::MatrixXd all(rows(), point.size());
  for (Eigen::Index index = 0; index < point.size(); ++index) {
    // A value near the bottom of a wide range is judged on its own scale.
    const double scale = std::clamp(4 * point[index], 0.01, 1.0);
    all.col(index) = slope(point, values, index, interval * scale);
  }
  return all;
}

}  // namespace ridgesim
