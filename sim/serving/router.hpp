#pragma once

#include <functional>
#include <set>
#include <vector>

#include "workload/serving.hpp"

namespace ridgesim {

/// Chooses among the lanes of one pool. They are numbered so that neighbours are in different
/// engines, which spreads a light load over the engines first.
class LaneRouter {
 public:
  /// `mean_prompt` is the scale on which a cache-aware router weighs cached tokens.
  LaneRouter(Router policy, std::size_t lanes, double mean_prompt);

  /// `held` gives the tokens of this prompt that a lane has cached, if the prompt names its blocks.
  std::size_t choose(const std::function<Count(std::size_t)>& held);
  /// A request that was sent to this lane has left it.
  void release(std::size_t lane) { count(lane, -1); }

 private:
  void count(std::size_t lane, Count change);

  Router policy_;
  double mean_prompt_;
  std::size_t next_ = 0;
  std::vector<Count> outstanding_;
  std::set<std::pair<Count, std::size_t>> by_load_;
};

}  // namespace ridgesim
