#pragma once

#include <optional>
#include <vector>

#include "analysis/buildable.hpp"
#include "analysis/energy.hpp"
#include "analysis/silicon_cost.hpp"

namespace ridgesim {

enum class SystemPart : std::uint8_t { host, adapters, switches, cables };
constexpr auto names_of(SystemPart) { return words("host", "adapters", "switches", "cables"); }

/// What follows from a machine's description alone. Prices are for one chip.
struct Economics {
  SiliconCost silicon;
  ExportFigures export_control;
  Watts power_limit;
  Watts rack_power;
  double purchase_usd = 0;
  double standing_usd_per_hour = 0;  ///< Write-off and upkeep, whether it works or not.
  double rent_usd_per_hour = 0;
  double usd_per_joule = 0;
  EnumMap<SystemPart, double> system_usd;  ///< A chip's share of what stands around it.
  std::vector<Obstacle> obstacles;
  EnumMap<ChipLimit, double> limit_use;  ///< The chip's figure over each physical limit.

  /// For a chip that is always busy and draws `power` at the wall.
  [[nodiscard]] double own_usd_per_hour(Watts power) const {
    return standing_usd_per_hour + power.value * 3600 * usd_per_joule;
  }
  /// The share of the hours that it must work for owning to beat renting. Above 1, it never does.
  [[nodiscard]] std::optional<double> break_even_use(Watts power) const {
    const double saved = rent_usd_per_hour - (own_usd_per_hour(power) - standing_usd_per_hour);
    return saved > 0 ? std::optional(standing_usd_per_hour / saved) : std::nullopt;
  }
};

Economics economics_of(const Machine& machine);

}  // namespace ridgesim
