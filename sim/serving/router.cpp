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

// As in Dynamo's router, a lane costs the tokens that it would have to prefill and those of the
// requests that it already has.
std::size_t LaneRouter::choose(const std::function<Count(std::size_t)>& held) {
  std::size_t chosen = by_load_.begin()->second;
  if (policy_ == Router::round_robin) chosen = next_++ % outstanding_.size();
  if (policy_ == Router::cache_aware && held) {
    double least = HUGE_VAL;
    for (const auto& [requests, lane] : by_load_) {
      const double cost = real(requests) * mean_prompt_ - real(held(lane));
      if (cost < least) std::tie(least, chosen) = std::pair(cost, lane);
    }
  }
  count(chosen, 1);
  return chosen;
}

}  // namespace ridgesim
