#pragma once

#include <functional>
#include <memory>

#include "design/explanation.hpp"
#include "design/lead.hpp"
#include "input/entry.hpp"

/// What the design functions of sim/api take and return. Users name these types, so they are in its
/// namespace.
namespace ridgesim::api {

/// What is asked of a design, besides its descriptions. It changes a study file as a sweep's does.
struct DesignOptions {
  /// KEY=VALUE holds a key, and KEY=A,B,C, KEY=LO..HI and KEY=LO..HI:STEP are searched. A key of
  /// one workload of a mix begins with its number, as in 2.job.kind=train.
  std::vector<std::string> arguments;
  std::vector<std::string> require, maximize, minimize, show;
  std::vector<double> weights;       ///< Of the workloads; equal if there are none.
  std::optional<Count> evaluations;  ///< By default 1,000.
  std::optional<Count> seed;
  bool replan = false;  ///< Set aside what the workloads' own descriptions say of the plan.
  bool quick = false;   ///< Leave out the explanation.
  Fidelity fidelity = Fidelity::fast;
};

/// A design problem that has been read and checked.
struct DesignPlan {
  static constexpr Count most_evaluations = 20'000;

  std::string name, description, note;
  std::shared_ptr<const DesignSpace> space;
  std::shared_ptr<const DesignSpace> origin;  ///< The same mix on the starting chip.
  Goal goal;
  std::vector<Figure> shown;
  Count evaluations = 0;
  Count seed = 1;
  bool quick = false;
  Entries machine;  ///< Internal.
};

struct DesignHooks {
  std::string database;  ///< Empty to store nothing.
  /// Called on the caller's thread after each batch, with how many of the search's evaluations it
  /// had, which is 0 for the explanation's. If it throws, the search stops, and they are stored.
  std::function<void(Count)> on_progress;
  /// Simulates runs elsewhere, as by `evaluate_orders`, and returns them in any order. An order's
  /// last number is to come back as the run's `place`.
  std::function<std::vector<Summary>(std::span<const RunOrder>)> remote;
};

struct DesignOutcome {
  DesignPlan plan;
  std::optional<Count> study;
  Count resumed = 0;  ///< Designs that the database already had.
  Count feasible = 0;
  std::vector<Evaluation> evaluations;  ///< In the order of the search.
  std::vector<Summary> points;          ///< The same, each as one row.
  std::vector<Count> front;             ///< Places, the best on the first objective first.
  std::optional<Explanation> explanation;
  std::optional<Lead> lead;
  std::optional<NearMiss> nearest;  ///< Where no design is feasible.
  std::vector<std::string> warnings;
  std::string store_error;  ///< Why the points could not be stored.

  /// These need a front.
  [[nodiscard]] const Evaluation& best() const {
    return evaluations[static_cast<std::size_t>(front.front())];
  }
  /// The keys that make the starting machine into the best design.
  [[nodiscard]] Settings machine_settings() const;
};

}  // namespace ridgesim::api
