#include "serving/router.hpp"

namespace ridgesim {

LaneRouter::LaneRouter(Router policy, std::size_t lanes, double mean_prompt)
    : policy_(policy), mean_prompt_(mean_prompt), outstanding_(lanes) {
  for (std::size_t lane = 0; lane < lanes; ++lane) by_load_.insert(by_load_.end(), {0, lane});
}

void LaneRouter::count(std::size_t lane, Count change) {
  auto node = by_load_.extract({outstanding_[lane], lane});
  node.value().first = outstanding_[lane] += change;
  by_load_.insert(std::move(node));
}

// A cache-aware router, like SGLang's, follows the cache until the lanes are out of balance. Here a
// mean prompt that is cached is worth two requests ahead, and half the least busy lane's (assumed).
std::size_t LaneRouter::choose(const std::function<Count(std::size_t)>& held) {
  std::size_t chosen = by_load_.begin()->second;
  if (policy_ == Router::round_robin) chosen = next_++ % outstanding_.size();
  if (policy_ == Router::cache_aware && held) {
    const double worth = (2 + real(by_load_.begin()->first) / 2) / mean_prompt_;
    double least = HUGE_VAL;
    for (const auto& [requests, lane] : by_load_) {
      const double cost = real(requests) - worth * real(held(lane));
      if (cost < least) std::tie(least, chosen) = std::pair(cost, lane);
    }
  }
  count(chosen, 1);
  return chosen;
}

}  // namespace ridgesim
