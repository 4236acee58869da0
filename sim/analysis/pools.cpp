#include "analysis/pools.hpp"

#include <fmt/format.h>

namespace ridgesim {

std::vector<OtherChips> other_chips_of(const Machine& machine, const Job& job) {
  std::vector<OtherChips> others;
  const auto add = [&](PoolRole role, const auto& pool) {
    if (job.serves() && pool.hardware)
      others.push_back({role, pool.hardware->chip.name, pool.chips,
                        economics_of(with_hardware(machine, *pool.hardware))});
  };
  add(PoolRole::prefill, job.serving.prefill);
  add(PoolRole::experts, job.serving.experts);
  return others;
}

Economics economics_of_pools(const Machine& machine, const std::vector<OtherChips>& others) {
  Economics mean = economics_of(machine);
  for (double Economics::* price : {&Economics::purchase_usd, &Economics::standing_usd_per_hour,
                                    &Economics::rent_usd_per_hour}) {
    const double own = mean.*price;
    for (const OtherChips& pool : others)
      mean.*price += (pool.economics.*price - own) * real(pool.chips) / real(machine.chips);
  }
  for (const OtherChips& pool : others) {
    for (const Obstacle& obstacle : pool.economics.obstacles)
      mean.obstacles.push_back(
          {obstacle.limit, fmt::format("in job.{}, {}", name(pool.role), obstacle.text)});
    for (const ChipLimit limit : all<ChipLimit>())
      mean.limit_use[limit] = std::max(mean.limit_use[limit], pool.economics.limit_use[limit]);
  }
  return mean;
}

// The work's own energy is in the cost already. What a chip draws whatever it does is its pool's.
Energy energy_of_pools(Simulator& simulator, const Cost& cost) {
  const Energy own = energy_of(simulator.machine(), cost);
  Energy whole = own;
  const ServingJob& job = simulator.job().serving;
  for (const auto& [role, chips] :
       {std::pair(PoolRole::prefill, job.prefill.chips), {PoolRole::experts, job.experts.chips}}) {
    const Simulator& pool = simulator.of_pool(role);
    if (&pool == &simulator) continue;
    const double share = real(chips) / real(simulator.machine().chips);
    whole.add(energy_of(pool.machine(), cost), share);
    whole.add(own, -share);
  }
  return whole;
}

}  // namespace ridgesim
