#include "analysis/buildable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/energy.hpp"
#include "base/format.hpp"

namespace ridgesim {
namespace {

/// Published pin rates are often solved from a rounded bandwidth.
constexpr double rounding_allowance = 1.02;

class Inspection {
 public:
  Inspection(const Machine& machine, const SiliconCost& silicon)
      : chip_(machine.chip),
        link_area_factor_(link_area_factor(machine)),
        silicon_(silicon),
        memories_(memories_of(chip_)) {}

  Buildability run() {
    reticle();
    edge();
    package();
    memory_kind();
    clock();
    power_density();
    return std::move(found_);
  }

 private:
  /// Notes how much of a limit is used, and returns whether that is too much.
  bool exceeds(ChipLimit limit, double use) {
    found_.use[limit] = std::max(found_.use[limit], use);
    return use > 1;
  }
  template <class... Figures>
  void fail(std::string_view limit, fmt::format_string<Figures...> text, Figures&&... figures) {
    found_.obstacles.push_back({limit, fmt::format(text, std::forward<Figures>(figures)...)});
  }
  [[nodiscard]] bool stacked() const { return chip_.silicon.base.dies > 0; }
  /// The dies that touch the package.
  [[nodiscard]] double bottom_dies() const {
    if (stacked()) return real(chip_.silicon.base.dies);
    return chip_.die_link.joining == Joining::bonded ? 1 : real(silicon_.dies);
  }
  [[nodiscard]] double bottom_mm2() const { return silicon_.footprint_mm2; }

  void reticle() {
    const auto require = [&](double mm2, const char* what, const char* key) {
      if (exceeds(ChipLimit::reticle, mm2 / reticle_mm2))
        fail("a die is past the reticle",
             "a {} of {} mm2 is past the reticle's {}; shrink the design or raise {}", what,
             pretty_number(mm2), reticle_mm2, key);
    };
    require(silicon_.die_mm2(), "die", "chip.silicon.dies");
    if (stacked()) require(bottom_mm2() / bottom_dies(), "base die", "chip.silicon.base.dies");
    if (exceeds(ChipLimit::cores_a_die, real(silicon_.dies) / real(chip_.cores.count)))
      fail("there are more dies than cores", "{} dies cannot share {}; lower chip.silicon.dies",
           silicon_.dies, counted(chip_.cores.count, "core"));
  }

  // A die is as long as the reticle allows, but at most three times its width. Stacks on an
  // interposer must face it squarely, so they stand along its two long sides and may overhang a
  // little. Everything else may go anywhere around it.
  void edge() {
    constexpr double reticle_length_mm = 33;
    constexpr double serdes_depth_mm = 1.3;
    const double dies = bottom_dies();
    const double die = bottom_mm2() / dies;
    const double length = std::max(std::sqrt(die), std::min(reticle_length_mm, std::sqrt(3 * die)));
    double facing = 0;
    double sites = HUGE_VAL;
    // Only the transceivers need the edge, and not a large controller behind them.
    double needed =
        silicon_.area_mm2[AreaPart::links] / (serdes_depth_mm * std::max(1.0, link_area_factor_));
    for (const Memory& memory : memories_) {
      if (memory.stack.mounting == Mounting::bonded || memory.stack.edge_mm == 0) continue;
      needed += standard_stacks(memory) * memory.stack.edge_mm;
      if (memory.stack.mounting != Mounting::interposer) continue;
      facing += standard_stacks(memory);
      sites = std::min(sites, 2 * std::round(length / memory.stack.edge_mm));
    }
    const DieLink& link = chip_.die_link;
    if (silicon_.dies > 1 && link.joining != Joining::bonded)
      needed += real(silicon_.dies) * 2 * die_link_bandwidth(chip_) / link.edge_rate;
    // In a grid of more than two rows, the inner dies have no side to spare.
    const double all_sites = sites * (dies <= 4 ? dies : 2 * std::sqrt(dies));
    const double perimeter = dies * 2 * (length + die / length);
    const bool too_long = exceeds(ChipLimit::edge, needed / perimeter);
    if (facing > 0 && exceeds(ChipLimit::stack_sites, facing / std::max(all_sites, facing / 16))) {
      fail("the stacks do not fit along the edge",
           "{} stacks do not fit along the edge of {} of {} mm2, which has room for {}; lower "
           "chip.memory.stacks or raise chip.silicon.dies",
           std::round(facing), counted(std::llround(dies), "die"), pretty_number(die),
           std::floor(all_sites));
    } else if (too_long) {
      fail("the interfaces do not fit along the edge",
           "the memories and links need {} mm of edge, and the dies have {}; lower "
           "chip.memory.stacks or the links' bandwidth, or raise chip.silicon.dies",
           pretty_number(needed), pretty_number(perimeter));
    }
  }

  void package() {
    constexpr double square_in_a_wafer_mm2 = 52'000;  // Its corners may be cut.
    const bool wafer = chip_.die_link.joining == Joining::stitched;
    const double most = wafer ? square_in_a_wafer_mm2 : chip_.silicon.package.most_mm2;
    if (exceeds(ChipLimit::package, silicon_.package_mm2 / most)) {
      fail("the package is too large", "the dies and stacks cover {} mm2, and a {} holds {}; {}",
           pretty_number(silicon_.package_mm2), wafer ? "wafer" : "package", pretty_number(most),
           wafer ? "shrink the design" : "shrink the design, or set chip.die_link.kind=wafer");
    }
    double on_top = 0;
    for (const Memory& memory : memories_) {
      if (memory.stack.mounting == Mounting::bonded)
        on_top += standard_stacks(memory) * memory.stack.footprint_mm2;
    }
    if (exceeds(ChipLimit::bonded_area, on_top / bottom_mm2())) {
      fail("the bonded memory is larger than the dies",
           "the bonded memory covers {} mm2, and the dies under it only {}; use less of it",
           pretty_number(on_top), pretty_number(bottom_mm2()));
    }
  }

  void memory_kind() {
    if (exceeds(ChipLimit::host_memory, chip_.memory.stacks > 0 && chip_.memory.in_host ? 2 : 0)) {
      fail("its memory is a host's",
           "{} is a host's memory, and no part of a chip; make it one of chip.memory_tiers",
           chip_.memory.kind.empty() ? "its memory" : chip_.memory.kind);
    }
    for (const Memory& memory : memories_) {
      const Stack& stack = memory.stack;
      const std::string kind = memory.kind.empty() ? "this memory" : memory.kind;
      if (stack.top_pin_rate.positive() &&
          exceeds(ChipLimit::pin_rate,
                  stack.pin_rate / (stack.top_pin_rate * rounding_allowance))) {
        fail(
            "the pin rate is past the memory's top",
            "a pin rate of {} Gb/s is past the {} of {}; lower stack.pin_rate or take another kind",
            pretty_number(stack.pin_rate.value * 8e-9),
            pretty_number(stack.top_pin_rate.value * 8e-9), kind);
      }
      const Bytes most = stack.top_capacity * std::max(1.0, stack.width / stack.standard_width);
      if (most.positive() &&
          exceeds(ChipLimit::stack_capacity, stack.capacity / (most * rounding_allowance))) {
        fail("a stack's capacity is past the memory's top",
             "a capacity of {} a stack is past the {} of {}; lower stack.capacity or take another "
             "kind",
             pretty_binary(stack.capacity), pretty_binary(most), kind);
      }
    }
  }

  void clock() {
    const Hertz fastest = chip_.clock * std::max(1.0, chip_.cores.vector_units.clock_ratio);
    if (const Hertz top = chip_.silicon.process.top_clock;
        exceeds(ChipLimit::clock, fastest / top)) {
      fail("the clock is past the process's top",
           "a clock of {} is past the {} that the process reaches; lower chip.clock",
           pretty(fastest), pretty(top));
    }
  }

  void power_density() {
    if (const Watts at_rest = warm_static_power(chip_);
        chip_.power.limit.positive() &&
        exceeds(ChipLimit::leakage, std::nextafter(at_rest / chip_.power.limit, HUGE_VAL))) {
      fail("it leaks more than its power limit",
           "with its leakage it draws {} at rest, so its limit is set aside; raise "
           "chip.power.limit or shrink the design",
           pretty(at_rest));
    }
    const double density = rated_power(chip_).value / bottom_mm2();
    if (const double most = chip_.silicon.package.most_w_per_mm2;
        exceeds(ChipLimit::power_density, density / most)) {
      fail("the power density is too high to cool",
           "a power density of {} W/mm2 is past the {} that can be cooled; lower chip.power.limit",
           pretty_number(density), most);
    }
  }

  const Chip& chip_;
  double link_area_factor_;
  const SiliconCost& silicon_;
  std::vector<Memory> memories_;
  Buildability found_;
};

}  // namespace

std::string_view title_of(ChipLimit limit) {
  static constexpr auto titles =
      words("the reticle", "one core a die", "the sites for stacks", "the dies' edge",
            "the largest package", "the area under bonded memory", "memory that is not a host's",
            "the memory's top pin rate", "the memory's top capacity", "the process's top clock",
            "the power limit, in leakage", "the power density that can be cooled");
  static_assert(titles.size() == enum_names<ChipLimit>.size());
  return titles[static_cast<std::size_t>(limit)];
}

double stated_share(ChipLimit limit, double use) {
  const bool allowed_more = limit == ChipLimit::pin_rate || limit == ChipLimit::stack_capacity;
  return allowed_more ? use * rounding_allowance : use;
}

Buildability buildability_of(const Machine& machine, const SiliconCost& silicon) {
  return Inspection(machine, silicon).run();
}

}  // namespace ridgesim
