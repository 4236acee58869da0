#pragma once

#include "execute/simulator.hpp"

namespace ridgesim {

/// The way between the decoding chips and another pool's. Pools of one chip lie side by side in the
/// machine's network. Pools of different chips meet only in its outermost tier.
class PoolLink {
 public:
  /// The pools together take `span` chips.
  PoolLink(Simulator& simulator, PoolRole other, Count span);

  /// One chip sends so much, and one receives it.
  [[nodiscard]] CollectiveTime send(Bytes size) const;

 private:
  Machine machine_;
  Count apart_;
  BytesPerSecond far_port_{HUGE_VAL};
};

}  // namespace ridgesim
