#pragma once

#include <array>
#include <string_view>

#include "base/operation.hpp"
#include "machine/machine.hpp"
#include "network/links.hpp"

namespace ridgesim {

/// Payload that one chip sends in each tier.
using TierTraffic = std::array<Bytes, most_tiers>;

/// One collective on the device, without the gap before it.
struct CollectiveTime {
  Seconds time;
  Seconds latency;
  std::string_view algorithm = "none";
  std::string_view protocol;
  BytesPerSecond bus_bandwidth;  ///< As nccl-tests defines it.
  TierTraffic traffic{};
  std::size_t limiting_tier = 0;
  double busiest_link = 0;  ///< `detailed`: the highest load on any link, over its capacity.
  LinkTime links{};

  [[nodiscard]] Bound bound() const { return latency > time / 2 ? Bound::latency : Bound::network; }
};

/// Runs the strategy that the closed form finds cheapest. `detailed` then routes its flows over
/// the links and shares them max-min.
CollectiveTime time_collective(const Machine& machine, const Collective& collective,
                               Fidelity fidelity = Fidelity::fast);

}  // namespace ridgesim
