#include "drawing/floorplan.hpp"

#include <algorithm>
#include <cmath>

namespace ridgesim {
namespace {

using Areas = EnumMap<AreaPart, double>;
using enum AreaPart;

enum class Edge : std::uint8_t { left, right, top, bottom };

/// Takes a strip of this area off one edge.
Rectangle cut(Rectangle& from, Edge edge, double area) {
  Rectangle strip = from;
  const double share = from.area() > 0 ? std::min(1.0, area / from.area()) : 0;
  const bool upright = edge == Edge::left || edge == Edge::right;
  const auto size = upright ? &Rectangle::width : &Rectangle::height;
  const auto start = upright ? &Rectangle::x : &Rectangle::y;
  strip.*size *= share;
  from.*size -= strip.*size;
  if (edge == Edge::left || edge == Edge::top) {
    from.*start += strip.*size;
  } else {
    strip.*start += from.*size;
  }
  return strip;
}

Rectangle around(const Rectangle& a, const Rectangle& b) {
  const double x = std::min(a.x, b.x);
  const double y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

double in_cores(const Areas& mm2) { return mm2[tensor] + mm2[vector] + mm2[sram] + mm2[control]; }

class FloorPlanner {
 public:
  explicit FloorPlanner(const Machine& machine)
      : chip_(machine.chip), silicon_(silicon_cost(machine)) {
    constexpr Count most_cells = 400;
    plan_.cores_a_cell = 1 + (chip_.cores.count - 1) / std::max(most_cells, silicon_.dies);
  }

  Floorplan run() {
    Areas upper = silicon_.area_mm2;
    const Count bases = chip_.silicon.base.dies;
    plan_.package =
        bases > 0 ? add_dies(take_base(upper), bases, 0) : add_dies(upper, silicon_.dies, 0);
    add_stacks();
    if (bases > 0) {
      const double below = plan_.bounds.y + plan_.bounds.height * 1.1;
      plan_.upper_dies = add_dies(upper, silicon_.dies, below);
      plan_.bounds = around(plan_.bounds, plan_.upper_dies);
    }
    return std::move(plan_);
  }

 private:
  /// Base dies hold the interfaces and the uncore, and the rest of them is the outer caches.
  Areas take_base(Areas& upper) const {
    Areas base;
    for (const AreaPart part : {memory_interface, links, uncore})
      base[part] = std::exchange(upper[part], 0);
    base[cache] = std::clamp(silicon_.base_mm2 - base.sum(), 0.0, upper[cache]);
    upper[cache] -= base[cache];
    return base;
  }

  /// Up to four stand in a row, and more in a square. Returns the rectangle around them.
  Rectangle add_dies(Areas mm2, Count count, double top) {
    for (double& part : mm2.values) part /= real(count);
    constexpr double reticle_length_mm = 33;
    const double area = mm2.sum();
    const double width =
        std::max(std::sqrt(area), std::min(reticle_length_mm, std::sqrt(1.5 * area)));
    const double height = area / width;
    const double gap = width / 50;
    const Count columns = count <= 3 ? count : std::llround(std::ceil(std::sqrt(real(count))));
    Rectangle block{0, top, 0, 0};
    for (Count die = 0; die < count; ++die) {
      const Rectangle place{real(die % columns) * (width + gap),
                            top + real(die / columns) * (height + gap), width, height};
      const Count cores = (chip_.cores.count + die) / count;
      fill_die(mm2, place, die % 2 == 1, 1 + (cores - 1) / plan_.cores_a_cell);
      block = around(block, plan_.dies.emplace_back(place));
    }
    return block;
  }

  void fill_die(const Areas& mm2, Rectangle left, bool mirrored, Count cells) {
    const auto strip = [&](AreaPart part, Edge edge, double share) {
      if (mm2[part] > 0) plan_.parts.push_back({part, cut(left, edge, mm2[part] * share)});
    };
    strip(memory_interface, Edge::top, 0.5);
    strip(memory_interface, Edge::bottom, 0.5);
    strip(links, mirrored ? Edge::right : Edge::left, 1);
    strip(die_links, mirrored ? Edge::left : Edge::right, 1);
    strip(uncore, mirrored ? Edge::right : Edge::left, 1);
    const Count above = (cells + 1) / 2;
    add_cores(mm2, cut(left, Edge::top, in_cores(mm2) * real(above) / real(cells)), above);
    strip(noc, Edge::top, 0.5);
    strip(cache, Edge::top, 1);
    strip(noc, Edge::top, 0.5);
    add_cores(mm2, left, cells - above);
  }

  void add_cores(const Areas& mm2, Rectangle region, Count cells) {
    if (cells <= 0 || in_cores(mm2) <= 0 || region.area() <= 0) return;
    const double each = region.area() / real(cells);
    const Count rows = std::clamp<Count>(std::llround(region.height / std::sqrt(each)), 1, cells);
    for (Count row = 0; row < rows; ++row) {
      const Count in_row = (cells + row) / rows;
      Rectangle strip = cut(region, Edge::top, each * real(in_row));
      for (Count cell = 0; cell < in_row; ++cell) {
        const Rectangle& core = plan_.cores.emplace_back(cut(strip, Edge::left, each));
        std::ranges::copy(core_parts(mm2, core), std::back_inserter(plan_.parts));
      }
    }
  }

  /// Those on an interposer are in the package. The others follow in rows outside it.
  void add_stacks() {
    const std::vector<Memory> memories = memories_of(chip_);
    const auto add_all = [&](bool inside) {
      for (std::size_t index = 0; index < memories.size(); ++index) {
        const Memory& memory = memories[index];
        if (!memory.in_host && (memory.stack.mounting == Mounting::interposer) == inside)
          add_rows(index, memory);
      }
      const double margin = plan_.bounds.width / 40;
      const auto [x, y, width, height] = plan_.bounds;
      plan_.bounds = {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    };
    plan_.bounds = plan_.package;
    add_all(true);
    plan_.package = plan_.bounds;
    add_all(false);
  }

  void add_rows(std::size_t index, const Memory& memory) {
    constexpr Count most_drawn = 256;
    const Count count = std::min(memory.stacks, most_drawn);
    const double area = standard_stacks(memory) * memory.stack.footprint_mm2 / real(count);
    if (!(area > 0)) return;
    const double side = std::sqrt(area);
    const double pitch = side * 1.04;
    const Rectangle inner = plan_.bounds;
    const Count a_row = std::max<Count>(std::llround(inner.width / pitch),
                                        std::llround(std::ceil(std::sqrt(real(count) / 2))));
    for (Count placed = 0, row = 0; placed < count; ++row) {
      // The two sides get the same number, as nearly as can be.
      const Count here = std::min(a_row, row % 2 == 0 ? (count - placed + 1) / 2 : count - placed);
      const double out = real(row / 2) * pitch + (pitch - side);
      const double y = row % 2 == 0 ? inner.y - out - side : inner.y + inner.height + out;
      const double x = inner.x + (inner.width - real(here) * pitch + pitch - side) / 2;
      for (Count column = 0; column < here; ++column, ++placed) {
        plan_.stacks.push_back({index, {x + real(column) * pitch, y, side, side}});
        plan_.bounds = around(plan_.bounds, plan_.stacks.back().place);
      }
    }
  }

  const Chip& chip_;
  SiliconCost silicon_;
  Floorplan plan_;
};

}  // namespace

std::vector<Floorplan::Part> core_parts(const Areas& mm2, Rectangle place) {
  const double scale = place.area() / in_cores(mm2);
  std::vector<Floorplan::Part> parts;
  for (const auto& [part, edge] : {std::pair(tensor, Edge::left),
                                   {vector, Edge::top},
                                   {sram, Edge::top},
                                   {control, Edge::top}}) {
    if (mm2[part] > 0) parts.push_back({part, cut(place, edge, mm2[part] * scale)});
  }
  return parts;
}

Floorplan floorplan_of(const Machine& machine) { return FloorPlanner(machine).run(); }

}  // namespace ridgesim
