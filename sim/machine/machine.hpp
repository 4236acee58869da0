#pragma once

#include <string>

#include "machine/chip.hpp"
#include "machine/software.hpp"
#include "machine/tier.hpp"

namespace ridgesim {

struct Reliability {
  Seconds chip_mtbf{50'700.0 * 3600};
  Seconds restart{600};
  BytesPerSecond chip_storage_bandwidth{1e9};
  BytesPerSecond storage_bandwidth{2e12};
  double slow_chip = 1;
};

/// Identical chips, the network between them and the software that drives them.
struct Machine {
  std::string name;
  std::string description;
  Chip chip;
  Count chips = 1;
  Network network;
  Reliability reliability;
  Software software;
};

void declare(const Fields& fields, Machine& machine);
void check(const Machine& machine);

}  // namespace ridgesim
