#pragma once

#include <vector>

#include "serving/pool.hpp"

/// What one engine would do in a steady state, from a few timed rounds and no simulation. These
/// estimates only choose the deployments that are worth simulating, and are never reported.
namespace ridgesim {

/// How fast an engine goes with so many sequences in each lane.
struct Pace {
  double sequences = 0;
  Seconds tpot;
  Seconds ttft;  ///< Of a request that is unlucky in when it comes.
};

struct EngineEstimate {
  Plan plan;
  Count chips = 1;
  Count lanes = 1;
  std::vector<Pace> alone;     ///< If it runs its own prompts. The sequences rise.
  std::vector<Pace> decoding;  ///< If another pool does.
  /// These three are of an engine that only prefills.
  Seconds lone_prompt, full_pass;
  double prompts_per_s = 0;
};

EngineEstimate estimate_decoder(Pool& pool, const RequestSource& source);
EngineEstimate estimate_prefiller(Pool& pool, const RequestSource& source);

/// Between two of them by a straight line, and under the first as the first.
Pace pace_at(const std::vector<Pace>& paces, double sequences);

}  // namespace ridgesim
