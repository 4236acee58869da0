#pragma once

#include <cstddef>

#include "kernel/mapping.hpp"
#include "machine/chip.hpp"

namespace ridgesim {

/// One tile of the event simulation, with the numbers of the blocks that it touches.
struct TileTask {
  Count steps = 0;
  double step_share = 1;  ///< Of a step of the mapping, since a tile's steps must be whole.
  std::size_t first_row_block = 0;
  std::size_t first_column_block = 0;
  std::size_t entry_block = 0;
  std::size_t exit_block = 0;
};

/// The order in which cores take a mapping's tiles.
class TileOrder {
 public:
  /// Throws InputError if the kernel has more steps than can be simulated.
  TileOrder(const Chip& chip, const Mapping& mapping);

  [[nodiscard]] Count size() const { return tiles_; }
  [[nodiscard]] std::size_t block_count() const;
  [[nodiscard]] TileTask operator[](Count index) const;

 private:
  [[nodiscard]] double steps_of(Count row) const;

  const Mapping* mapping_;
  Count tiles_;
  Count rows_;
  Count cols_;
  Count groups_;
  Count band_;
  Count section_ = 1;  ///< Groups whose tiles are taken together, longest first.
  Count row_blocks_;
  Count column_blocks_;
};

}  // namespace ridgesim
