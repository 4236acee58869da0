#pragma once

#include <vector>

#include "study/summary.hpp"

namespace ridgesim {

struct Objective {
  Figure figure;
  bool maximize = true;

  /// Lower is better. An infeasible row has none.
  [[nodiscard]] std::optional<double> cost(const Summary& row) const {
    const auto value = row.reason.empty() ? figure.of(row) : std::nullopt;
    return value && maximize ? -*value : value;
  }
};

/// The feasible points that no other beats on one objective without losing on another. It keeps
/// only those, so its memory does not grow with the points that it is shown.
class ParetoFront {
 public:
  explicit ParetoFront(std::vector<Objective> objectives) : objectives_(std::move(objectives)) {}

  void add(const Summary& row);
  /// From the best on the first objective to the worst.
  std::vector<Count> places();

 private:
  struct Member {
    std::vector<double> costs;
    Count place = 0;
    auto operator<=>(const Member&) const = default;
  };
  void prune();

  std::vector<Objective> objectives_;
  std::vector<Member> members_;
  std::size_t pruned_size_ = 0;
};

}  // namespace ridgesim
