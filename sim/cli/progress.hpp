#pragma once

#include <chrono>

#include "base/quantity.hpp"

namespace ridgesim::cli {

/// A bar with the time left, on stderr if that is a terminal. While it lives, a first Ctrl-C is
/// only noted, so that the work can stop in good order.
class Progress {
 public:
  explicit Progress(Count total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(Count points);
  [[nodiscard]] Count done() const { return done_; }
  static bool interrupted();

 private:
  Count total_;
  Count done_ = 0;
  bool visible_;
  double seconds_per_point_ = 0;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace ridgesim::cli
