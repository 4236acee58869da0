#pragma once

#include <list>
#include <span>
#include <unordered_map>

#include "base/quantity.hpp"

namespace ridgesim {

/// The blocks of earlier prompts that one replica still holds. The least recently used goes first.
class BlockCache {
 public:
  /// How many of a prompt's blocks it holds, from the first on.
  [[nodiscard]] Count held(std::span<const Count> blocks) const {
    Count count = 0;
    for (const Count block : blocks) {
      if (!places_.contains(block)) break;
      ++count;
    }
    return count;
  }

  /// A prompt's last blocks go before its first, without which they are of no use.
  void use(std::span<const Count> blocks) {
    for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
      const auto [place, added] = places_.try_emplace(*block);
      if (added) {
        place->second = order_.insert(order_.end(), *block);
      } else {
        order_.splice(order_.end(), order_, place->second);
      }
    }
  }

  void keep_at_most(Count blocks) {
    for (; std::ssize(order_) > std::max<Count>(0, blocks); order_.pop_front())
      places_.erase(order_.front());
  }

 private:
  std::list<Count> order_;
  std::unordered_map<Count, std::list<Count>::iterator> places_;
};

}  // namespace ridgesim
