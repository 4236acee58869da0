#include "machine/machine.hpp"

namespace ridgesim {
namespace {

void declare(const Fields& f, Reliability& reliability) {
  f.quantity("chip_mtbf", reliability.chip_mtbf, 0, 1e9, "h",
             "Chip-hours between unplanned stops of a job; 0 for none. The default is Llama 3's");
  f.quantity("restart", reliability.restart, 0, 1e4, "min",
             "To notice a failure, replace the node and start again (default assumed)");
  f.quantity("chip_storage_bandwidth", reliability.chip_storage_bandwidth, 0.001, 1e6, "GB/s",
             "From one chip to checkpoint storage (default assumed)");
  f.quantity("storage_bandwidth", reliability.storage_bandwidth, 0.001, 1e9, "GB/s",
             "Of the whole checkpoint store. The default is Llama 3's");
  f.number("slow_chip", reliability.slow_chip, 0.01, 1,
           "Speed of one straggling chip over the others'");
}

}  // namespace

void declare(const Fields& f, Machine& machine) {
  f.value("name", machine.name, "Name to show; by default the file's");
  f.value("description", machine.description, "One line for `list` and `show`");
  declare(f / "chip", machine.chip);
  f.number("chips", machine.chips, 1, 1e7, "Chips that the job uses");
  f.list("network", machine.network, "Tiers, from the chip outward");
  declare(f / "reliability", machine.reliability);
  declare(f / "software", machine.software);
}

void check(const Machine& machine) {
  check(machine.chip);
  check(machine.network, machine.chips);
}

}  // namespace ridgesim
