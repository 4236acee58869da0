#include "machine/silicon.hpp"

namespace ridgesim {

void declare(const Fields& f, Silicon& silicon) {
  const Fields node = f / "process";
  Process& process = silicon.process;
  node.value("kind", process.kind, "A process preset, such as 5nm, which fills in the rest");
  node.number("transistors_per_mm2", process.transistors_per_mm2, 1e5, 1e10, "Density of logic");
  node.number("sram_mm2_per_mib", process.sram_mm2_per_mib, 0.01, 100, "Area of bulk SRAM");
  node.number("serdes_mm2", process.serdes_mm2, 0, 100, "Area of 25 GB/s of links, each way");
  node.number("wafer_usd", process.wafer_usd, 1, 1e6, "Price of a 300 mm wafer");
  node.number("defects_per_cm2", process.defects_per_cm2, 0, 5, "Density of fatal defects");
  node.number("switching_energy", process.switching_energy, 0.05, 20,
              "Energy of the same logic and SRAM, over 5 nm's");
  f.number("dies", silicon.dies, 1, 1024, "Equal dies that share the logic");
  f.number("enabled_share", silicon.enabled_share, 0.1, 1,
           "Share of the cores, cache and memory interfaces on the die that are turned on");
  f.number("datapath_factor", silicon.datapath_factor, 1, 20,
           "Area of the arithmetic with its operand paths and other types, over its multipliers'");
  f.number("sram_factor", silicon.sram_factor, 1, 20,
           "Area of the SRAM and caches with their ports and tags, over bulk SRAM's");
  f.number("control_transistors", silicon.control_transistors, 0, 1e11,
           "In each core, besides its arithmetic and SRAM");
  f.quantity("registers", silicon.registers, 0, 1e6, "KiB", "Each core's storage besides its SRAM");
  f.number("uncore_share", silicon.uncore_share, 0, 1,
           "Further area for the on-chip network and the host interface");
  f.number("package_usd_per_mm2", silicon.package_usd_per_mm2, 0, 100,
           "Packaging and test, for each mm2 of logic (default assumed)");
}

void declare(const Fields& f, Price& price) {
  f.number(
      "markup", price.markup, 1, 1000,
      "Price of the chip, with its share of a server, over the cost to make it (default assumed)");
  f.number("rent_markup", price.rent_markup, 0.05, 100,
           "Rent over the hourly cost of owning the chip at its full power (default assumed)");
}

}  // namespace ridgesim
