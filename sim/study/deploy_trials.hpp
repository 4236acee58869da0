#pragma once

#include "study/deploy.hpp"
#include "study/deploy_space.hpp"

/// What the two searches of deployments share. Estimates choose the candidates, and each trial is a
/// whole run, so that any of them can be reported as it is.
namespace ridgesim {

/// A candidate with its estimated merit, of which more is better.
struct Ranked {
  TunedLineup candidate;
  double merit = 0;
};

/// The best few, with no more than two tunings of the same pools, and with the best of one pool and
/// of two among them.
std::vector<TunedLineup> finalists(std::vector<Ranked> ranked, std::size_t count);

/// Simulates the candidate for replicas of up to so many sequences, with `load` as further keys.
DeployedPoint try_deployment(DeploySpace& space, const TunedLineup& candidate, double sequences,
                             const Settings& load = {});

/// Each returns all its trials, in an order that does not depend on the threads.
std::vector<DeployedPoint> search_loads(DeploySpace& space, const ShareDone& done);
std::vector<DeployedPoint> search_sizes(DeploySpace& space, double rate, const ShareDone& done);

}  // namespace ridgesim
