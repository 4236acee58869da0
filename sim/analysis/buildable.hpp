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
  double excess = 2;       ///< The design's figure over the limit.
};

/// Empty if the chip can be made.
std::vector<Obstacle> obstacles_to(const Machine& machine, const SiliconCost& silicon);

}  // namespace ridgesim
