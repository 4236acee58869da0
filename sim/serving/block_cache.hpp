#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "workload/requests.hpp"

namespace ridgesim {

/// The blocks of earlier prompts that one replica still holds. The least recently used goes first.
class BlockCache {
 public:
  /// How many of a prompt's blocks it holds, from the first on.
  [[nodiscard]] Count held(const Blocks& blocks) const;
  /// Holds the first `count` of them. The last of those go before the first, without which they are
  /// of no use.
  void use(const Blocks& blocks, Count count);
  void keep_at_most(Count blocks);

 private:
  using Place = std::uint32_t;
  /// A link of the ring that runs from the oldest block to the newest, and starts at place 0.
  struct Link {
    Count block = 0;
    Place older = 0;
    Place newer = 0;
  };
  void unlink(Place place);

  std::vector<Link> ring_{Link{}};
  std::vector<Place> unused_;
  std::unordered_map<Count, Place> places_;
};

}  // namespace ridgesim
