#include "analysis/economics.hpp"

namespace ridgesim {

Economics economics_of(const Machine& machine) {
  const Facility& facility = machine.facility;
  const Price& price = machine.chip.price;
  constexpr Seconds hour{3600};
  constexpr Seconds year = hour * (365.25 * 24);

  Economics result;
  result.silicon = silicon_cost(machine);
  result.export_control = export_figures(machine, result.silicon.area_mm2.sum());
  result.power_limit = machine.chip.power.limit;
  result.rack_power = rack_power(machine);
  result.usd_per_joule = facility.usd_per_kwh / 3.6e6;

  // Rents follow the market's price and the default terms, not what this owner paid or expects.
  const auto hourly_share = [&](const Facility& terms) {
    return hour / terms.lifetime + terms.upkeep_share * (hour / year);
  };
  const Facility usual;
  const double market_usd = result.silicon.total_usd() * price.markup;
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
