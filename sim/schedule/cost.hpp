#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kernel/kernel_time.hpp"
#include "network/collective.hpp"

namespace ridgesim {

/// What a stretch of a run costs the mean chip.
struct Cost {
  TimeByCause causes;  ///< `dense` holds the needed FLOPs at the dense peak; `marketed` is unused.
  TimeByBound bounds;
  Flops needed;
  Flops unmasked;
  DynamicEnergy energy;
  TierTraffic traffic{};
  Flops vector_flops;
  Seconds product_time;  ///< In kernels that have products, and in those that have none.
  Seconds vector_time;

  [[nodiscard]] Seconds time() const { return causes.sum(); }
  void charge(Cause cause, Bound bound, Seconds time) {
    causes[cause] += time;
    bounds[bound] += time;
  }
  void add(const Cost& other, double weight = 1) {
    causes.add(other.causes, weight);
    bounds.add(other.bounds, weight);
    needed += other.needed * weight;
    unmasked += other.unmasked * weight;
    energy.add(other.energy, weight);
    vector_flops += other.vector_flops * weight;
    product_time += other.product_time * weight;
    vector_time += other.vector_time * weight;
    send(other.traffic, weight);
  }
  void send(const TierTraffic& bytes, double times = 1) {
    for (std::size_t tier = 0; tier < traffic.size(); ++tier) traffic[tier] += bytes[tier] * times;
  }
};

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

  [[nodiscard]] Seconds total() const { return time * count; }
  [[nodiscard]] FlopsPerByte intensity() const {
    return bytes.positive() ? flops / bytes : FlopsPerByte{};
  }
};

/// Merges a call into the entry of the same name and phase. The heavier one names the bound.
void record(std::vector<OpCost>& ops, OpCost op);

}  // namespace ridgesim
