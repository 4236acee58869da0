#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>

#include "base/quantity.hpp"

namespace ridgesim::cli {

/// Runs work that must stop in good order. A first Ctrl-C cancels it, and the error then thrown has
/// the text of `stopped`. `meanwhile` is called on this thread many times a second.
void interruptibly(
    const std::function<void()>& work, const std::function<std::string()>& stopped,
    const std::function<void()>& meanwhile = [] {});

/// A bar with the time left, on stderr if that is a terminal. Any thread may use it.
class Progress {
 public:
  explicit Progress(Count total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(Count points);
  void draw() const;
  [[nodiscard]] Count done() const;

 private:
  mutable std::mutex lock_;
  Count total_;
  Count done_ = 0;
  bool visible_;
  double seconds_per_point_ = 0;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace ridgesim::cli
