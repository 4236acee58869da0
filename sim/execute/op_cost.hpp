#pragma once

#include <cstdint>
#include <string>

#include "base/cause.hpp"
#include "base/kernel_class.hpp"

namespace ridgesim {

enum class Phase : std::uint8_t { forward, backward, optimizer, prefill, decode };
constexpr auto names_of(Phase) {
  return words("forward", "backward", "optimizer", "prefill", "decode");
}

/// An operator: how often the mean chip calls it, and the mean of those calls.
struct OpCost {
  std::string name;
  Phase phase = Phase::forward;
  double count = 0;
  Flops flops;
  Bytes bytes;
  Cycles cycles;
  Seconds time;
  Bound bound = Bound::compute;
  std::string limit;        ///< The limiting part.
  bool collective = false;  ///< Its time may be hidden behind compute.
  KernelClass kernel_class = KernelClass::network;

  [[nodiscard]] Seconds total() const { return time * count; }
  [[nodiscard]] FlopsPerByte intensity() const {
    return bytes.positive() ? flops / bytes : FlopsPerByte{};
  }
};

}  // namespace ridgesim
