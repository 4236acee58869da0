#pragma once

#include <span>

#include "study/summary.hpp"

namespace ridgesim {

class Benches;
struct Evidence;

/// The span of a numeric key that a Latin hypercube samples.
struct AxisInterval {
  double low = 0;  ///< The ends, in `unit`.
  double high = 0;
  bool whole = false;  ///< The key takes only whole numbers.
  std::string unit;
};

/// A key and the values that it takes.
struct Axis {
  std::string key;
  std::vector<std::string> values;
  std::optional<AxisInterval> interval;  ///< In place of `values`.
  /// The key names another description, so each of its values has a variant of its own.
  bool loaded = false;
};

/// One machine and workload, and the keys that are swept on them.
struct SweepCase {
  std::string label;
  Settings settings;  ///< Already in the variants; they only label the points.
  std::vector<Axis> axes;
  /// One for each combination of the loaded axes, the last of them varying fastest.
  std::vector<Scenario> variants;
};

/// Such as `area_mm2<=800`.
struct Constraint {
  /// Throws InputError.
  explicit Constraint(const std::string& written);
  [[nodiscard]] bool holds(const Summary& row) const;

  std::string text;
  Figure figure;
  bool below = true;
  bool strict = false;
  double limit = 0;
};

/// All that decides a sweep's points.
struct SweepSpace {
  std::vector<SweepCase> cases;
  Count samples = 0;  ///< Of a Latin hypercube, for each case; 0 for the whole grid.
  Count seed = 1;
  std::vector<Constraint> constraints;
  Fidelity fidelity = Fidelity::fast;
  bool detail = false;
  bool sensitivity = false;
  const Evidence* evidence = nullptr;  ///< Without it, the points have no intervals.
};

/// Numbers the points of a space, and simulates any of them. A point's result does not depend on
/// which others are run, or on how many threads.
class Sweeper {
 public:
  /// Throws InputError if there are too many points to number.
  explicit Sweeper(SweepSpace space);
  ~Sweeper();
  Sweeper(const Sweeper&) = delete;
  Sweeper& operator=(const Sweeper&) = delete;

  [[nodiscard]] const SweepSpace& space() const { return space_; }
  [[nodiscard]] Count size() const { return starts_.back(); }
  [[nodiscard]] std::size_t case_of(Count place) const;

  struct Site {
    const SweepCase* sweep_case;
    const Scenario* variant;
    Settings changes;   ///< To be made in the variant.
    Settings settings;  ///< Every key that labels the point.
  };
  [[nodiscard]] Site locate(Count place) const;

  /// On every thread that is allowed.
  std::vector<Summary> evaluate(std::span<const Count> places);

 private:
  void draw_samples();

  SweepSpace space_;
  std::vector<Count> starts_;
  /// By axis and sample, a position in (0, 1). Every case takes the same ones.
  std::vector<std::vector<float>> positions_;
  std::unique_ptr<Benches> benches_;
};

}  // namespace ridgesim
