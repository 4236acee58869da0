#pragma once

#include <string_view>
#include <vector>

#include "machine/chip.hpp"

namespace ridgesim {

struct Cost;

struct Rung {
  std::string_view cause;
  Seconds time;                   ///< The rungs' times add up to the whole.
  FlopsPerSecond flops_per_chip;  ///< What is left after this rung.
};

/// From the marketed rate, through every cause that takes any time, to `achieved`.
std::vector<Rung> ladder_of(const Cost& cost, const Chip& chip, DType type, double speed = 1);

/// What a rung means, in a few words.
std::string_view explanation(std::string_view cause);

}  // namespace ridgesim
