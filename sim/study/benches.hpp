#pragma once

#include <functional>

#include "study/sweeper.hpp"

namespace ridgesim {

/// The point of a case at which each axis has the value of that index.
Sweeper::Site site_at(const SweepCase& own, std::span<const std::size_t> values);

/// Why a point that runs is infeasible under a constraint that it does not meet.
std::string reason_for(const Constraint& broken, const Summary& row);

/// Scenarios whose swept fields are bound once, and then set in place for each point. Each thread
/// has its own.
class Benches {
 public:
  Benches();
  ~Benches();
  Benches(const Benches&) = delete;
  Benches& operator=(const Benches&) = delete;

  /// Valid until this thread's next call. Throws InputError.
  const Scenario& scenario_at(const Sweeper::Site& site);
  /// Simulates `count` sites, on every thread that is allowed.
  std::vector<Summary> evaluate(const SweepSpace& space, std::size_t count,
                                const std::function<Sweeper::Site(std::size_t)>& site);

 private:
  struct Threads;
  Summary evaluate(const SweepSpace& space, const Sweeper::Site& site);

  std::unique_ptr<Threads> threads_;
};

}  // namespace ridgesim
