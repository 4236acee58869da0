#pragma once

#include <functional>
#include <map>
#include <memory>

#include "study/pareto.hpp"
#include "study/sweeper.hpp"

/// What the sweep functions of sim/api take and return. Users name these types, so they are in its
/// namespace.
namespace ridgesim::api {

/// What is asked of a sweep, besides its descriptions. It adds to what a study file asks, and its
/// objectives, columns and limits on the same figures replace the file's.
struct SweepOptions {
  /// KEY=VALUE holds a key; KEY=A,B,C and KEY=LO..HI:STEP sweep it.
  std::vector<std::string> arguments;
  std::optional<Count> samples;  ///< Of a Latin hypercube, in place of the grid.
  std::optional<Count> seed;
  std::vector<std::string> require, maximize, minimize, show;
  Fidelity fidelity = Fidelity::fast;
  bool detail = false;  ///< Store each point's operators and ladder too.
  bool sensitivity = false;
};

/// A published figure. It is printed beside a result, and never feeds one.
struct Claim {
  std::string label;
  Figure figure;
  std::size_t of = 0;               ///< A case, which stands for its best point.
  std::optional<std::size_t> over;  ///< Another, if the claim is a ratio.
  std::optional<double> published;  ///< Absent where only the simulated figure is wanted.
  std::string source;
  std::optional<double> simulated = std::nullopt;

  [[nodiscard]] std::string text(const std::optional<double>& value) const;
};

/// A sweep that has been read and checked.
struct Sweep {
  std::string name, description, note;
  std::shared_ptr<Sweeper> sweeper;
  std::vector<Objective> objectives;  ///< By default, the most useful tokens a second.
  std::vector<Figure> shown;
  std::vector<Claim> claims;

  [[nodiscard]] Count size() const { return sweeper->size(); }
  /// Those that take more than one value.
  [[nodiscard]] std::vector<std::string> swept_keys() const;
};

struct SweepHooks {
  std::string database;  ///< Empty to store nothing.
  /// Called on the caller's thread with each batch of points, in order. If it throws, the sweep
  /// stops, and those points and all before them are stored.
  std::function<void(std::span<const Summary>)> on_points;
  /// Simulates the given points elsewhere, as by `evaluate_packed`, and returns them in any order.
  std::function<std::vector<Summary>(std::span<const Count>)> remote;
};

struct SweepOutcome {
  static constexpr Count most_kept = 10'000;

  Sweep sweep;  ///< With its claims' simulated figures.
  std::optional<Count> study;
  Count resumed = 0;  ///< Points that the database already had.
  Count feasible = 0;
  std::map<std::string, Count> reasons;  ///< The first few against the others.
  std::vector<Summary> points;           ///< All of them, unless there are more than `most_kept`.
  std::vector<Count> front;              ///< Places, the best on the first objective first.
  std::vector<Summary> leaders;          ///< Points from along the front, with its two ends.
  std::vector<std::optional<Summary>> best_of_case;
  std::vector<std::string> warnings;
  /// Why the points could not be stored. A sweep of over `most_kept` points throws instead.
  std::string store_error;
};

}  // namespace ridgesim::api
