#include "machine/machine.hpp"

#include "base/error.hpp"

namespace ridgesim {
namespace {

void declare(const Fields& f, Facility& facility) {
  f.quantity("host_power", facility.host_power, 0, 1e6, "W",
             "Drawn by a chip's share of its host (default assumed)");
  f.number("host_share", facility.host_share, 0, 10,
           "The same as a share of the chip's limit; 0 to use host_power");
  f.number("host_usd", facility.host_usd, 0, 1e9,
           "Price of a chip's share of its host, board and rack (default assumed)");
  f.number("idle_reserve", facility.idle_reserve, 0, 10,
           "Energy of spare machines over that of the working ones. The default is Google's");
  f.number("pue", facility.pue, 1, 5,
           "The facility's energy over its machines'. The default is Google's");
  f.number("rack_chips", facility.rack_chips, 1, 1e6, "Chips in a rack (default assumed)");
  f.number("usd_per_kwh", facility.usd_per_kwh, 0, 100, "Price of electricity (default assumed)");
  f.quantity("lifetime", facility.lifetime, 1, 36500, "days",
             "Over which a purchase is written off (default assumed)");
  f.number("upkeep_share", facility.upkeep_share, 0, 10,
           "Yearly cost of space, staff and capital, over the purchase price (default assumed)");
  f.number("purchase_usd", facility.purchase_usd, 0, 1e9,
           "Your price for a chip with its share of a server; 0 to derive it from the parts");
  f.number("rent_usd_per_hour", facility.rent_usd_per_hour, 0, 1e6,
           "Your rent for a chip; 0 to derive it from the parts");
}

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
  declare(f / "facility", machine.facility);
  declare(f / "software", machine.software);
}

void check(const Machine& machine) {
  check(machine.chip);
  check(machine.network, machine.chips);
  if (devices_in(machine.chip) > 1 && machine.network.size() == most_tiers)
    throw InputError("network", "has no room for a tier of dies; merge two of its tiers");
}

Machine as_devices(Machine machine) {
  Chip& chip = machine.chip;
  const Count dies = devices_in(chip);
  // Ranks on two dies still meet through memory, with a collective library's handshakes (assumed).
  const Link between{.kind = chip.die_link.kind,
                     .bandwidth = die_link_bandwidth(chip) / die_hops(chip.die_link, dies),
                     .latency = chip.die_link.latency + chip.memory.latency,
                     .setup = chip.kernel_latency,
                     .chunk_overhead = microseconds(0.2),
                     .efficiency = 0.9,
                     .energy = chip.die_link.energy};
  const auto share = [&](auto&... figures) { ((figures *= 1 / real(dies)), ...); };
  chip.silicon.dies = 1;
  chip.noc.columns = ceil_div(chip.noc.columns, dies);
  chip.cores.count /= dies;
  chip.memory.stacks /= dies;
  for (Cache& cache : chip.caches) {
    share(cache.capacity, cache.bandwidth);
    cache.slices = ceil_div(cache.slices, dies);
  }
  for (MemoryTier& tier : chip.memory_tiers) {
    tier.bandwidth = bandwidth_of(tier);
    share(tier.capacity, tier.bandwidth);
  }
  share(chip.power.limit, chip.power.base, chip.host_link, machine.facility.host_power,
        machine.reliability.chip_storage_bandwidth, machine.software.offload);
  machine.reliability.chip_mtbf *= real(dies);
  machine.chips *= dies;
  if (!machine.network.empty()) machine.network.front().nics_per_node = 0;
  for (Tier& tier : machine.network) {
    tier.size *= dies;
    share(tier.link.count);
  }
  machine.network.insert(machine.network.begin(), {.name = "dies", .size = dies, .link = between});
  return machine;
}

Count chips_on_a_host(const Machine& machine) {
  constexpr Count largest_host = 16;
  constexpr Count tray = 4;
  const Count domain = machine.network.empty() ? 1 : machine.network.front().size;
  return domain > 0 && domain <= largest_host ? domain : tray;
}

Fusion fusion_on(const Machine& machine) {
  Fusion fusion = machine.software.fusion;
  if (!machine.chip.compiles_graphs) return fusion;
  for (bool* fused : {&fusion.residual, &fusion.activation, &fusion.rope, &fusion.norm,
                      &fusion.elementwise, &fusion.cast})
    *fused = true;
  fusion.glue = 0;
  return fusion;
}

// A stack that goes by a chip's size also knows which chips are slow for theirs.
SizedLimits serving_limits(const Machine& machine) {
  const Batching& batching = machine.software.batching;
  const SizedLimits& small = batching.small_chips;
  const SizedLimits& large = batching.large_chips;
  SizedLimits limits{memory_capacity(machine.chip), batching.pass_tokens, batching.max_sequences};
  const Count chips_own = small.memory.positive() ? machine.chip.pass_tokens : 0;
  if (large.memory.positive() && limits.memory >= large.memory && large.pass_tokens > 0)
    limits.pass_tokens = large.pass_tokens;
  if (limits.memory < small.memory || chips_own > 0) {
    if (small.pass_tokens > 0) limits.pass_tokens = small.pass_tokens;
    if (small.max_sequences > 0)
      limits.max_sequences = std::min(limits.max_sequences, small.max_sequences);
  }
  if (chips_own > 0) limits.pass_tokens = chips_own;
  return limits;
}

}  // namespace ridgesim
