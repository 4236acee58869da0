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

/// What stands around the chips, and what it costs to keep them.
struct Facility {
  double host_share = 0;
  double idle_reserve = 0.12;
  double pue = 1.09;
  Count rack_chips = 32;
  double usd_per_kwh = 0.08;
  Seconds lifetime{4 * 365.25 * 86400};
  double upkeep_share = 0.1;
  double purchase_usd = 0;
  double rent_usd_per_hour = 0;
  Watts host_power{245};
  double host_usd = 3500;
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
  Facility facility;
};

void declare(const Fields& fields, Machine& machine);
void check(const Machine& machine);

/// How many devices programs see in one chip.
inline Count devices_in(const Chip& chip) {
  return chip.die_link.devices == Devices::several ? chip.silicon.dies : 1;
}
/// The machine with each die as a chip of its own, and the links between dies as its first tier.
Machine as_devices(Machine machine);

/// A description has no hosts. A first tier of a few chips is one, and a rack's have four
/// (assumed).
Count chips_on_a_host(const Machine& machine);

/// What the stack fuses and captures, once the chip's driver has had its say.
Fusion fusion_on(const Machine& machine);
inline GraphCapture capture_on(const Machine& machine) {
  return machine.chip.compiles_graphs ? GraphCapture::all : machine.software.launch.capture;
}

/// The limits that the machine's stack sets a server on its chip, unless it is told others.
SizedLimits serving_limits(const Machine& machine);

}  // namespace ridgesim
