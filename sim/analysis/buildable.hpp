#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/silicon_cost.hpp"

namespace ridgesim {

/// Why a chip cannot be made.
struct Obstacle {
  std::string_view limit;  ///< In a few words, which are the same for every design that breaks it.
  std::string text;        ///< With this design's figures, and the cure.
};

/// The physical limits of a chip.
enum class ChipLimit : std::uint8_t {
  reticle,
  cores_a_die,
  stack_sites,
  edge,
  package,
  bonded_area,
  host_memory,
  pin_rate,
  stack_capacity,
  clock,
  leakage,
  power_density
};
constexpr auto names_of(ChipLimit) {
  return words("reticle", "cores_a_die", "stack_sites", "edge", "package", "bonded_area",
               "host_memory", "pin_rate", "stack_capacity", "clock", "leakage", "power_density");
}
/// For people to read, as in "the reticle".
std::string_view title_of(ChipLimit limit);
/// A limit's use as a share of the stated limit, without any allowance for rounding.
double stated_share(ChipLimit limit, double use);

struct Buildability {
  std::vector<Obstacle> obstacles;  ///< Empty if the chip can be made.
  /// The design's figure over each limit. One that is above 1 is an obstacle.
  EnumMap<ChipLimit, double> use;
};

Buildability buildability_of(const Machine& machine, const SiliconCost& silicon);

}  // namespace ridgesim
