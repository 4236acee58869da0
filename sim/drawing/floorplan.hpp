#pragma once

#include <vector>

#include "analysis/silicon_cost.hpp"

/// A chip's parts as rectangles whose areas are the model's. Their places are only a sketch.
namespace ridgesim {

/// In millimetres, from the top left.
struct Rectangle {
  double x = 0, y = 0, width = 0, height = 0;

  [[nodiscard]] double area() const { return width * height; }
};

struct Floorplan {
  struct Part {
    AreaPart part;
    Rectangle place;
  };
  struct MemoryStack {
    std::size_t memory = 0;  ///< An index into `memories_of`.
    Rectangle place;
  };

  /// Dies that lie on others are drawn apart from them, below the package.
  std::vector<Rectangle> dies;
  std::vector<Part> parts;
  std::vector<Rectangle> cores;
  Count cores_a_cell = 1;  ///< Where there are too many to draw, each of `cores` is this many.
  std::vector<MemoryStack> stacks;
  Rectangle package;
  Rectangle upper_dies;  ///< Of no area if there are none.
  Rectangle bounds;
};

Floorplan floorplan_of(const Machine& machine);

/// The parts of one core, side by side in a rectangle.
std::vector<Floorplan::Part> core_parts(const EnumMap<AreaPart, double>& mm2, Rectangle place);

}  // namespace ridgesim
