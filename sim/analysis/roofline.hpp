#pragma once

#include <string>
#include <utility>
#include <vector>

#include "machine/chip.hpp"

namespace ridgesim {

/// The ceilings of one chip.
struct Roofline {
  FlopsPerSecond peak_flops;
  FlopsPerSecond vector_flops;
  /// From the cores outward: `sram`, each cache, and `memory` where there is DRAM.
  std::vector<std::pair<std::string, BytesPerSecond>> bandwidth;
  /// The intensity at which the outermost level stops being the limit.
  FlopsPerByte ridge;
};

Roofline roofline_of(const Chip& chip, DType type);

}  // namespace ridgesim
