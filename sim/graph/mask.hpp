#pragma once

#include <algorithm>

#include "graph/node.hpp"

namespace ridgesim {

/// The sequences that one rank attends over. The ranks of a ring take slices of the queries that
/// even out the mask, so each has the same work, which is timed as that share of the batch.
inline Attention masked(const Mask& mask, double batch, double q_len, double kv_len) {
  // Within fixed chunks, a token sees half a chunk on average.
  const double window = mask.chunked && kv_len > mask.window ? mask.window / 2 : mask.window;
  return {.batch = batch / mask.ring,
          .q_len = q_len * mask.ring,
          .kv_len = kv_len,
          .window = window,
          .causal = mask.causal};
}

/// The keys that a query would see if the mask were not causal.
inline double reach_of(const Attention& a) {
  return a.window > 0 ? std::min(a.window, a.kv_len) : a.kv_len;
}

}  // namespace ridgesim
