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

/// The same for a mask with a pooled cache of `entries`. The queries' differing views are timed as
/// that many of the mean one.
inline Attention pooled(const Mask& mask, double batch, double q_len, double entries) {
  Attention a = masked(mask, batch, q_len, entries * mask.pool);
  const auto mean_seen = [&](double reach) {
    return attended_pairs(
               {.q_len = a.q_len, .kv_len = a.kv_len, .window = reach, .causal = a.causal}) /
           a.q_len;
  };
  const double near = mask.window > 0 ? mean_seen(mask.window) : 0;
  a.window = std::max(1.0, near + mean_seen(mask.picked * mask.pool) / mask.pool);
  const double recent = mask.window > 0 ? std::min(a.kv_len, mask.window + a.q_len - 1) : 0;
  a.kv_len = std::max(a.window, entries + recent);
  a.causal = false;
  a.gathered = mask.picked > 0;
  return a;
}

/// The keys that a query would see if the mask were not causal.
inline double reach_of(const Attention& a) {
  return a.window > 0 ? std::min(a.window, a.kv_len) : a.kv_len;
}

}  // namespace ridgesim
