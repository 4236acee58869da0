#include "analysis/economics.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

/// The levels of 64-port switches that join a tier's chips. One without a bound has three.
double switch_levels(const Tier& tier) {
  if (tier.topology == Topology::switched) return 1;
  if (tier.topology != Topology::fat_tree) return 0;
  constexpr double ports = 64;
  if (tier.size == 0) return 3;
  return 1 + std::max(0.0, std::ceil(std::log(real(tier.size) / ports) / std::log(ports / 2)));
}

// Through L levels, a chip's link takes 2 L - 1 ports and L cables. A tier that continues the links
// inside it adds one level.
EnumMap<SystemPart, double> system_cost(const Machine& machine) {
  using enum SystemPart;
  EnumMap<SystemPart, double> usd;
  usd[host] = machine.facility.host_usd;
  for (const Memory& memory : memories_of(machine.chip))
    usd[host] += memory.in_host ? price_of(memory) : 0;
  const Network& network = machine.network;
  for (std::size_t index = 0; index < network.size(); ++index) {
    const Tier& tier = network[index];
    const Link& link = link_of(network, index);
    const double units = chip_bandwidth(network, index) / BytesPerSecond{25e9};
    const bool own = tier.link.bandwidth.positive();
    const double levels = switch_levels(tier);
    const double upper = (own ? std::max(0.0, levels - 1) : 1) / tier.oversubscription;
    const double first = own ? std::min(1.0, levels) : 0;
    // The first tier's ports are on the chip.
    usd[adapters] += own && index > 0 ? units * link.adapter_usd : 0;
    usd[switches] += units * link.switch_usd * (first + 2 * upper);
    usd[cables] += units * link.cable_usd * ((own ? 1 + first : 0) + 2 * upper);
  }
  return usd;
}

}  // namespace

Economics economics_of(const Machine& machine) {
  const Facility& facility = machine.facility;
  const Price& price = machine.chip.price;
  constexpr Seconds hour{3600};
  constexpr Seconds year = hour * (365.25 * 24);

  Economics result;
  result.silicon = silicon_cost(machine);
  result.export_control = export_figures(machine, result.silicon.area_mm2.sum());
  Buildability inspected = buildability_of(machine, result.silicon);
  result.obstacles = std::move(inspected.obstacles);
  result.limit_use = inspected.use;
  result.system_usd = system_cost(machine);
  result.power_limit = machine.chip.power.limit;
  result.rack_power = rack_power(machine);
  result.usd_per_joule = facility.usd_per_kwh / 3.6e6;

  // Rents follow the market's price and the default terms, not what this owner paid or expects.
  const auto hourly_share = [&](const Facility& terms) {
    return hour / terms.lifetime + terms.upkeep_share * (hour / year);
  };
  const Facility usual;
  const double to_make = result.silicon.total_usd();
  const double market_usd = price.markup > 0
                                ? to_make * price.markup
                                : to_make / (1 - price.margin) + result.system_usd.sum();
  const double electricity =
      provisioned_power(machine).value / 1000 * usual.pue * usual.usd_per_kwh;
  result.rent_usd_per_hour =
      facility.rent_usd_per_hour > 0
          ? facility.rent_usd_per_hour
          : (market_usd * hourly_share(usual) + electricity) * price.rent_markup;
  result.purchase_usd = facility.purchase_usd > 0 ? facility.purchase_usd : market_usd;
  result.standing_usd_per_hour = result.purchase_usd * hourly_share(facility);
  return result;
}

}  // namespace ridgesim
