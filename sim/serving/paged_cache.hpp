#pragma once

#include <algorithm>

#include "execute/allotment.hpp"
#include "workload/footprint.hpp"
#include "workload/requests.hpp"

namespace ridgesim {

/// A memory tier that keeps a copy of the cached blocks.
struct Spill {
  Count tokens = 0;
  Seconds fetch;  ///< Of one token.
};

/// The cache of one replica, on the stage where it is scarcest. Sizes are one chip's.
struct PagedCache {
  Bytes fixed;         ///< A sequence's recurrent state.
  Bytes per_token;     ///< In layers that keep every token.
  Bytes per_windowed;  ///< In layers that keep only their window.
  Count window = 0;
  Count page_tokens = 16;
  Bytes page;
  Count prefix_tokens = 0;  ///< Whole pages of the shared prefix, which stay resident.
  Count prefix_pages = 0;
  Count pages = 0;  ///< For the sequences. Never fewer than the longest one needs.
  Footprint rest;   ///< All that is not cache.
  Bytes shortage;   ///< If the longest request does not fit, the cache that it needs.
  Allotment allotment;
  double in_main_store = 1;  ///< Share of the pages.
  Spill spill;

  /// What a sequence of `length` keeps, when its first `shared` tokens are the prefix's.
  [[nodiscard]] Bytes size(Count length, Count shared) const {
    return fixed + per_token * real(length - shared) +
           per_windowed * real(std::min(length, window));
  }
  [[nodiscard]] Count pages_for(Count length, Count shared) const {
    const Count own = ceil_div(length - shared, page_tokens);
    if (!fixed.positive() && !per_windowed.positive()) return per_token.positive() ? own : 0;
    return static_cast<Count>(std::ceil(size(shared + own * page_tokens, shared) / page - 1e-9));
  }
  /// The chip's memory with `used` pages in use.
  [[nodiscard]] Footprint footprint(double used) const {
    Footprint result = rest;
    result[MemoryKind::kv_cache] =
        shortage.positive() ? shortage : page * (used + real(prefix_pages)) * in_main_store;
    return result;
  }
};

PagedCache paged_cache(const Simulator& simulator, const Program& program,
                       const RequestSource& requests);

}  // namespace ridgesim
