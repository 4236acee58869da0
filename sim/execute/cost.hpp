#pragma once

#include "engine/timeline.hpp"
#include "kernel/kernel_time.hpp"
#include "network/collective.hpp"

namespace ridgesim {

/// The resources that work on one timeline shares: the links, and then the memory.
constexpr std::size_t memory_resource = link_count;
using ResourceTime = std::array<Seconds, link_count + 1>;

/// What a stretch of a run costs the mean chip.
struct Cost {
  TimeByCause causes;  ///< `dense` holds the needed FLOPs at the dense peak; `marketed` is unused.
  TimeByBound bounds;
  Flops needed;
  Flops unmasked;
  DynamicEnergy energy;
  TierTraffic traffic{};
  ResourceTime busy{};
  Flops vector_flops;
  Seconds product_time;  ///< In kernels that have products, and in those that have none.
  Seconds vector_time;
  Seconds throttling;                  ///< As a kernel's.
  EnumMap<Resource, Seconds> on_chip;  ///< The time for which kernels keep each part busy.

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
    on_chip.add(other.on_chip, weight);
    throttling += other.throttling * weight;
    send(other.traffic, weight);
    occupy(other.busy, weight);
  }
  void occupy(const ResourceTime& time_busy, double times = 1) {
    for (std::size_t index = 0; index < busy.size(); ++index)
      busy[index] += time_busy[index] * times;
  }
  void send(const TierTraffic& bytes, double times = 1) {
    for (std::size_t tier = 0; tier < traffic.size(); ++tier) traffic[tier] += bytes[tier] * times;
  }
};

}  // namespace ridgesim
