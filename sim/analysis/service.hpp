#pragma once

#include "schedule/server.hpp"

namespace ridgesim {

struct Spread {
  Seconds mean, p50, p90, p99;
  Seconds judged;  ///< At the percentile of the latency target.
};

/// What a server's users saw, and what it held.
struct Service {
  Load load;
  /// These leave out a closed loop's first wave, which all arrives at once. `tpot` is each
  /// request's mean, and is absent if no request has a second token.
  Spread ttft;
  std::optional<Spread> tpot;
  Spread latency;
  double requests_per_s = 0;
  double mean_in_system = 0;
  Seconds mean_stay;  ///< Of every request, so that Little's law holds for these three.
  double mean_waiting = 0;
  double mean_batch = 0;  ///< Sequences in a busy replica's round.
  double cache_occupancy = 0;
  double peak_cache_occupancy = 0;
  Seconds mean_transfer;  ///< Of a cache from the prefill pool, with its wait for the link.
  Ledger ledger;

  [[nodiscard]] bool meets(const LatencyTarget& target) const {
    return (!target.ttft.positive() || ttft.judged <= target.ttft) &&
           (!target.tpot.positive() || !tpot || tpot->judged <= target.tpot);
  }
};

Service service_of(const ServerLog& log, const Fleet& fleet, const Load& load,
                   const LatencyTarget& target);

/// The mean chip's time in rounds of one phase, and its operators if `ops` is given.
Cost phase_cost(const ServerLog& log, const Fleet& fleet, Phase phase, std::vector<OpCost>* ops);

}  // namespace ridgesim
