#pragma once

#include <cstdint>
#include <vector>

#include "base/quantity.hpp"

namespace ridgesim {

/// A least-recently-used cache of numbered blocks of any size.
class TileCache {
 public:
  TileCache(Bytes capacity, std::size_t block_count)
      : capacity_(capacity),
        blocks_(block_count + 1),
        head_(static_cast<std::uint32_t>(block_count)) {
    blocks_[head_].older = blocks_[head_].newer = head_;
  }

  [[nodiscard]] bool holds(std::size_t block) const { return blocks_[block].size > 0; }
  [[nodiscard]] bool ever_held(std::size_t block) const { return blocks_[block].seen; }
  /// When a held block's data arrives: a hit on a block still in flight must wait for it.
  Seconds& arrival(std::size_t block) { return blocks_[block].arrival; }

  /// Makes a block the most recent, evicting the oldest to make room for it.
  void touch(std::size_t block, Bytes size) {
    const auto index = static_cast<std::uint32_t>(block);
    if (holds(index)) evict(index);
    Block& entry = blocks_[index];
    entry.size = static_cast<float>(size.value);
    entry.seen = true;
    entry.older = blocks_[head_].older;
    entry.newer = head_;
    blocks_[entry.older].newer = index;
    blocks_[head_].older = index;
    used_ += Bytes{entry.size};
    while (used_ > capacity_ && blocks_[head_].newer != head_) evict(blocks_[head_].newer);
  }

 private:
  /// The blocks held form a ring through `head_`.
  struct Block {
    Seconds arrival;
    std::uint32_t older = 0;
    std::uint32_t newer = 0;
    float size = 0;
    bool seen = false;
  };

  void evict(std::uint32_t index) {
    Block& entry = blocks_[index];
    blocks_[entry.older].newer = entry.newer;
    blocks_[entry.newer].older = entry.older;
    used_ -= Bytes{entry.size};
    entry.size = 0;
  }

  Bytes capacity_;
  Bytes used_;
  std::vector<Block> blocks_;
  std::uint32_t head_;
};

}  // namespace ridgesim
