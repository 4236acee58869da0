#include "analysis/silicon_cost.hpp"

#include <algorithm>
#include <numbers>

#include "analysis/energy.hpp"

namespace ridgesim {
namespace {

/// Defects cluster, as in the negative binomial model.
double yield_of(const Process& process, double vulnerable_mm2) {
  constexpr double clustering = 10;
  return std::pow(1 + vulnerable_mm2 / 100 * process.defects_per_cm2 / clustering, -clustering);
}

double die_usd(const Process& process, double mm2, double yield) {
  constexpr double wafer_mm = 300;
  const double wafer_mm2 = std::numbers::pi * wafer_mm * wafer_mm / 4;
  const double per_wafer =
      std::max(std::min(1.0, wafer_mm2 / mm2),
               wafer_mm2 / mm2 - std::numbers::pi * wafer_mm / std::sqrt(2 * mm2));
  constexpr double hopeless = 1e-30;
  return process.wafer_usd / (per_wafer * std::max(yield, hopeless));
}

// Where parts are left off, a defect in a core or a cache costs only that part, and is fatal only
// elsewhere. A stitched wafer is one piece, which routes around a bad field.
void add_dies(SiliconCost& cost, const Chip& chip, const Area& area) {
  const Silicon& silicon = chip.silicon;
  const double dies = real(silicon.dies);
  constexpr double enough_spares = 0.1;
  const double spared = std::min(cost.die_mm2(), area.cores_and_caches() / dies);
  const double repairable = spared * std::min(1.0, (1 - silicon.enabled_share) / enough_spares);
  cost.yield = yield_of(silicon.process, cost.die_mm2() - repairable);
  cost.dies_usd = chip.die_link.joining == Joining::stitched
                      ? die_usd(silicon.process, dies * cost.die_mm2(), cost.yield)
                      : dies * die_usd(silicon.process, cost.die_mm2(), cost.yield);
  if (const auto& [count, process] = silicon.base; count > 0) {
    const double each = area.base_mm2 / real(count);
    cost.dies_usd += real(count) * die_usd(process, each, yield_of(process, each));
  }
}

// One failed bond loses the package, with every die and stack in it.
void add_package(SiliconCost& cost, const Chip& chip) {
  const Silicon& silicon = chip.silicon;
  const Joining joining = chip.die_link.joining;
  const bool several = silicon.dies > 1 && joining != Joining::stitched;
  const double logic = cost.area_mm2.sum();
  bool interposer = several && joining != Joining::substrate;
  double bonds = real((several ? silicon.dies : 1) + silicon.base.dies);
  double inside_usd = cost.dies_usd;
  // Bonded dies stand on their base dies, or else on one another.
  cost.footprint_mm2 =
      silicon.base.dies > 0 ? cost.base_mm2 : (joining == Joining::bonded ? cost.die_mm2() : logic);
  cost.package_mm2 = cost.footprint_mm2;
  for (const Memory& memory : memories_of(chip)) {
    if (!memory.in_host) cost.memory_usd += price_of(memory);
    if (memory.stack.mounting == Mounting::board) continue;
    bonds += real(memory.stacks);
    inside_usd += price_of(memory);
    if (memory.stack.mounting == Mounting::bonded) continue;
    interposer = true;
    cost.package_mm2 += standard_stacks(memory) * memory.stack.footprint_mm2;
  }
  cost.package_usd = logic * silicon.package_usd_per_mm2 +
                     (interposer ? cost.package_mm2 * silicon.package.interposer_usd_per_mm2 : 0);
  constexpr double hopeless = 1e-30;
  const double survivors = std::max(hopeless, std::pow(silicon.package.bond_yield, bonds));
  cost.assembly_usd = (inside_usd + cost.package_usd) * (1 / survivors - 1);
  cost.module_usd = rated_power(chip).value * silicon.package.usd_per_w;
}

}  // namespace

std::vector<Memory> memories_of(const Chip& chip) {
  std::vector<Memory> memories;
  if (chip.memory.stacks > 0) memories.emplace_back(chip.memory).in_host = false;
  for (const MemoryTier& tier : chip.memory_tiers) memories.push_back(stacks_of(tier));
  return memories;
}

double price_of(const Memory& memory) {
  const Bytes bought = std::max(real(memory.stacks) * memory.stack.capacity,
                                standard_stacks(memory) * memory.stack.least_capacity);
  return bought.value / 1e9 * memory.usd_per_gb;
}

BytesPerSecond scale_up_bandwidth(const Machine& machine) {
  return machine.network.empty() ? BytesPerSecond{} : chip_bandwidth(machine.network, 0);
}

SiliconCost silicon_cost(const Machine& machine) {
  const Area area = area_of(machine.chip, scale_up_bandwidth(machine) * link_area_factor(machine));
  SiliconCost cost{
      .area_mm2 = area.mm2, .dies = machine.chip.silicon.dies, .base_mm2 = area.base_mm2};
  add_dies(cost, machine.chip, area);
  add_package(cost, machine.chip);
  return cost;
}

ExportFigures export_figures(const Machine& machine, double area_mm2) {
  ExportFigures figures;
  for (const DType type : all<DType>()) {
    const double operand_bits = type == DType::tf32 ? 19 : bits(type);
    figures.tpp = std::max(figures.tpp, peak_flops(machine.chip, type).value / 1e12 * operand_bits);
  }
  const double tpp = figures.tpp;
  const double density = figures.performance_density = tpp / area_mm2;
  figures.io = 2 * scale_up_bandwidth(machine);
  figures.controlled_2022 = tpp >= 4800 && figures.io >= BytesPerSecond{600e9};
  if (tpp >= 4800 || (tpp >= 1600 && density >= 5.92)) {
    figures.class_2023 = "3A090.a";
  } else {
    figures.class_2023 =
        (tpp >= 2400 && density >= 1.6) || (tpp >= 1600 && density >= 3.2) ? "3A090.b" : "none";
  }
  figures.reviewable_2026 = tpp < 21'000 && memory_bandwidth(machine.chip) < BytesPerSecond{6500e9};
  return figures;
}

}  // namespace ridgesim
