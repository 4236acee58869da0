#pragma once

#include <optional>

#include "workload/requests.hpp"

namespace ridgesim {

/// What the engines of a run did, counted as they did it.
struct Ledger {
  Count prompt_tokens = 0;   ///< Run through the model, including those run again.
  Count prefix_tokens = 0;   ///< Found in the prefix's pages, or in cached blocks.
  Count evicted_tokens = 0;  ///< Lost to preemption.
  Count output_tokens = 0;
  Count preemptions = 0;
  Count pages_taken = 0;
  Count pages_returned = 0;
  Count fetched_tokens = 0;  ///< Found only in a memory tier, and read from there.
};

/// What became of one request. Times are from the start of the run.
struct RequestRecord {
  Seconds arrival, admitted, first_token, finish;
  Count input = 0;
  Count output = 0;
  Count cached = 0;    ///< Tokens of its prompt that were found cached.
  Count replica = 0;   ///< That decoded it, or -1 if it ended in the prefill pool.
  bool steady = true;  ///< It counts in the steady state's figures.
};

struct Spread {
  Seconds mean, p50, p90, p99;
  Seconds judged;  ///< At the percentile of the latency target.
};

/// `tpot` is each request's mean, and is absent if no request has a second token.
struct Latencies {
  Spread ttft;
  std::optional<Spread> tpot;
  Spread latency;

  [[nodiscard]] bool meets(const LatencyTarget& target) const {
    return (!target.ttft.positive() || ttft.judged <= target.ttft) &&
           (!target.tpot.positive() || !tpot || tpot->judged <= target.tpot);
  }
};

/// What a server's users saw, and what it held. The latencies are of every request, as a benchmark
/// counts them.
struct Service : Latencies {
  Load load;
  double requests_per_s = 0;
  double mean_in_system = 0;
  Seconds mean_stay;  ///< Of every request, so that Little's law holds for these three.
  double mean_waiting = 0;
  double mean_batch = 0;  ///< Sequences in a busy replica's round.
  double cache_occupancy = 0;
  double peak_cache_occupancy = 0;
  Seconds mean_transfer;  ///< Of a cache from the prefill pool, with its wait for the link.
  Ledger ledger;
  /// Without a closed loop's first wave, which all arrives at once, and its last, which drains.
  Latencies steady;
  double steady_requests_per_s = 0;

  /// A target is for a server that has settled.
  [[nodiscard]] bool meets(const LatencyTarget& target) const { return steady.meets(target); }
};

/// One load, and what the whole machine gives under it once it has settled.
struct OperatingPoint {
  Count clients = 0;  ///< 0 for Poisson arrivals.
  double requests_per_s = 0;
  double tokens_per_s = 0;
  Seconds ttft;  ///< Means.
  Seconds tpot;
  Watts power;             ///< At the wall.
  double trace_speed = 0;  ///< 0 unless the load is a trace.
};

}  // namespace ridgesim
