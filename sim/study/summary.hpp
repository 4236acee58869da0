#pragma once

#include <memory>

#include "study/result.hpp"

namespace ridgesim {

/// A run as one row of a table: small enough to keep for each point of a large sweep.
struct Summary {
  Count place = 0;    ///< In its study.
  std::string label;  ///< Of its case in that study.
  std::string machine;
  std::string workload;
  JobKind kind = JobKind::infer;
  Count chips = 0;
  Settings settings;
  Settings plan;  ///< Empty if it could not be simulated.
  bool fits = false;
  std::string reason;  ///< Why it is infeasible, if it is.
  std::string bound;
  std::vector<std::optional<double>> figures;  ///< In the order of `metrics`.
  std::vector<Sensitivity> sensitivity;
  std::vector<std::string> warnings;
  std::shared_ptr<const Result> detail;  ///< The whole result, where that is to be stored.
  bool pareto = false;
  Intervals interval = {};
};

Summary summary_of(const Point& point, const Scenario& scenario);

/// A metric, or `chips`.
class Figure {
 public:
  /// Throws InputError, under `key`, with the nearest spelling.
  Figure(const std::string& name, const std::string& key);
  /// The metric at this place in `metrics`.
  explicit Figure(std::size_t index) : index_(index) {}

  [[nodiscard]] std::string_view name() const {
    return index_ < metrics().size() ? metrics()[index_].key : "chips";
  }
  [[nodiscard]] std::optional<double> of(const Summary& row) const {
    return index_ < metrics().size() ? row.figures[index_] : real(row.chips);
  }
  [[nodiscard]] std::optional<double> of(const Result& result) const {
    return index_ < metrics().size() ? metrics()[index_].read(result) : real(result.chips);
  }
  [[nodiscard]] Basis basis() const {
    return index_ < metrics().size() ? metrics()[index_].basis : Basis::machine;
  }
  [[nodiscard]] MetricUnit measure() const;
  /// The symbol of its base unit: s, W, J, B, B/s, FLOP, FLOP/s, or else empty.
  [[nodiscard]] std::string_view unit() const;
  /// Reads a value in that unit or with one of its own. Throws InputError.
  [[nodiscard]] double parse(std::string_view text) const;
  /// Whether a job of this kind can have it.
  [[nodiscard]] bool applies_to(JobKind kind) const;
  /// What to say of a run that lacks it.
  [[nodiscard]] std::string absence() const;
  /// For people to read.
  [[nodiscard]] std::string text(double value) const;
  bool operator==(const Figure&) const = default;

 private:
  std::size_t index_ = 0;
};

}  // namespace ridgesim
