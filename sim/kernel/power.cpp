#include "kernel/power.hpp"

namespace ridgesim {

PowerBudget::PowerBudget(const KernelContext& context, const Mapping& mapping, Joules cache_energy,
                         Bytes dram_bytes)
    : headroom_(context.chip.power.limit - static_power(context.chip)),
      window_(context.sustained ? Seconds{} : context.chip.power.window),
      floor_(context.chip.power.voltage_floor),
      rated_voltage_(context.chip.power.reference_clock.positive()
                         ? context.chip.clock / context.chip.power.reference_clock
                         : 1),
      limited_(context.chip.power.limit.positive()) {
  const Power& power = context.chip.power;
  using enum EnergyPart;
  reference_[tensor] = mapping.tensor_flops * power.tensor_energy;
  reference_[vector] = mapping.vector_flops * power.vector_energy;
  reference_[sram] = mapping.tiles() * mapping.steps * mapping.sram * power.sram_energy;
  reference_[cache] = cache_energy;
  if (power.reference_switching_energy > 0) {
    for (Joules& part : reference_.values)
      part *= context.chip.silicon.process.switching_energy / power.reference_switching_energy;
  }
  reference_[dram] = dram_bytes * context.chip.memory.energy;
  memory_ = reference_[dram];
  core_ = reference_.sum() - memory_;
}

DynamicEnergy PowerBudget::energy(double speed) const {
  DynamicEnergy result;
  result.add(reference_, voltage_squared(speed));
  result[EnergyPart::dram] = memory_;  // DRAM has a supply of its own.
  return result;
}

}  // namespace ridgesim
