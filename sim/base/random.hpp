#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

namespace ridgesim {

/// Seeded draws. The standard library's distributions differ between platforms, and these do not.
class Random {
 public:
  /// Streams of one seed are independent.
  Random(std::int64_t seed, std::uint64_t stream)
      : engine_(static_cast<std::uint64_t>(seed) * 64 + stream) {}

  /// In (0, 1).
  double uniform() { return (static_cast<double>(engine_() >> 12) + 0.5) * 0x1p-52; }
  /// With a mean of 1.
  double exponential() { return -std::log(uniform()); }
  double normal() {
    const double radius = std::sqrt(2 * exponential());
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
  std::uint64_t below(std::uint64_t count) { return engine_() % count; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace ridgesim
