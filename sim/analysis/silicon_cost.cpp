#include "analysis/silicon_cost.hpp"

#include <algorithm>
#include <numbers>

namespace ridgesim {

namespace {

// Multiply-adders, from PrincetonUniversity/LLMCompass and PrincetonUniversity/ttm-cas.
constexpr double fp16_transistors = 25.3e3;
constexpr double fp32_transistors = 134e3;

/// Narrow types reuse a wide multiplier's bits, so the type with the most bits a cycle sizes a
/// unit.
double equivalent_fp16_macs(const TensorUnits& units) {
  double most = 0;
  for (const DType type : all<DType>())
    most = std::max(most, unit_macs(units, type) * bits(type) / 16);
  return most * real(units.count);
}

BytesPerSecond scale_up_bandwidth(const Machine& machine) {
  return machine.network.empty() ? BytesPerSecond{} : chip_bandwidth(machine.network, 0);
}

EnumMap<AreaPart, double> area_of(const Machine& machine) {
  const Chip& chip = machine.chip;
  const Silicon& silicon = chip.silicon;
  const Process& process = silicon.process;
  const double built = 1 / silicon.enabled_share;
  const double cores = real(chip.cores.count) * built;
  const auto logic = [&](double transistors) {
    return cores * transistors / process.transistors_per_mm2;
  };
  const auto storage = [&](Bytes size) {
    return size / kibibytes(1024) * process.sram_mm2_per_mib * silicon.sram_factor;
  };

  using enum AreaPart;
  EnumMap<AreaPart, double> area;
  area[tensor] = logic(equivalent_fp16_macs(chip.cores.tensor_units) * fp16_transistors *
                       silicon.datapath_factor);
  area[vector] =
      logic(real(chip.cores.vector_units.lanes) * fp32_transistors * silicon.datapath_factor);
  area[sram] = cores * storage(chip.cores.sram.capacity + silicon.registers);
  area[control] = logic(silicon.control_transistors);
  for (const Cache& level : chip.caches) area[cache] += built * storage(level.capacity);
  area[memory_interface] = built * real(chip.memory.stacks) * chip.memory.stack.interface_mm2;
  area[links] = scale_up_bandwidth(machine) / BytesPerSecond{25e9} * process.serdes_mm2;
  area[uncore] = area.sum() * silicon.uncore_share;
  return area;
}

}  // namespace

SiliconCost silicon_cost(const Machine& machine) {
  const Chip& chip = machine.chip;
  const Silicon& silicon = chip.silicon;
  SiliconCost cost{area_of(machine), silicon.dies};
  const double die = cost.die_mm2();

  // Defects cluster, as in the negative binomial model. Where parts are left off, a defect in a
  // core or a cache costs only that part, and is fatal only elsewhere.
  constexpr double clustering = 10;
  const double spared = cost.area_mm2.sum() - cost.area_mm2[AreaPart::links] -
                        cost.area_mm2[AreaPart::uncore] - cost.area_mm2[AreaPart::memory_interface];
  constexpr double enough_spares = 0.1;
  const double repairable =
      spared / real(silicon.dies) * std::min(1.0, (1 - silicon.enabled_share) / enough_spares);
  cost.yield = std::pow(1 + (die - repairable) / 100 * silicon.process.defects_per_cm2 / clustering,
                        -clustering);

  constexpr double wafer_mm = 300;
  const double wafer_mm2 = std::numbers::pi * wafer_mm * wafer_mm / 4;
  const double per_wafer =
      std::max(std::min(1.0, wafer_mm2 / die),
               wafer_mm2 / die - std::numbers::pi * wafer_mm / std::sqrt(2 * die));
  cost.dies_usd = real(silicon.dies) * silicon.process.wafer_usd / (per_wafer * cost.yield);
  cost.memory_usd =
      real(chip.memory.stacks) * chip.memory.stack.capacity.value / 1e9 * chip.memory.usd_per_gb;
  cost.package_usd = cost.area_mm2.sum() * silicon.package_usd_per_mm2;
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
