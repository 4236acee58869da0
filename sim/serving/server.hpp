#pragma once

#include <optional>
#include <vector>

#include "serving/scheduler.hpp"

namespace ridgesim {

/// The engines that take part in a run. A trial may use only some of a pool's.
struct Fleet {
  Pool* pool = nullptr;
  Count engines = 1;
  Pool* prefill_pool = nullptr;  ///< If prefill has chips of its own.
  Count prefill_engines = 0;
  Count span = 1;  ///< The chips of all the pools' engines, which sets how far a cache travels.

  [[nodiscard]] Count chips() const {
    return engines * pool->engine_chips() +
           (prefill_pool != nullptr ? prefill_engines * prefill_pool->engine_chips() : 0);
  }
};

/// What became of a load.
struct ServerLog {
  std::vector<Sequence> sequences;
  Seconds time;  ///< Until the last token.
  Ledger ledger;
  PoolUse use;
  PoolUse prefill_use;
  double request_seconds = 0;  ///< The requests in the system, summed over time.
  double waiting_seconds = 0;  ///< Likewise those in a queue.
  /// Output tokens a second without the drain at the end, when the server is part empty.
  double steady_tokens_per_s = 0;
  Seconds transfer_time;  ///< Of all caches, from the prefill pool.
  TierTraffic transfers{};

  /// The rounds and the time until the last request was let in.
  struct Fed {
    PoolUse use;
    PoolUse prefill_use;
    Seconds time;
  };
  Fed fed;
};

/// Sends each request to the lane that the router chooses, and runs until all have finished.
ServerLog run_server(Simulator& simulator, const Fleet& fleet, const RequestSource& source,
                     const Load& load, Trace* trace = nullptr);

Service service_of(const ServerLog& log, const Fleet& fleet, const Load& load,
                   const LatencyTarget& target);

/// Whether, over the second half of the arrivals, the queue grew by more than chance would make it.
bool queue_grows(const ServerLog& log);

std::vector<RequestRecord> records_of(const ServerLog& log, const Fleet& fleet, const Load& load);

/// The mean chip's time in rounds of one phase, and its operators if `ops` is given.
Cost phase_cost(const ServerLog& log, const Fleet& fleet, Phase phase, OperatorTable* ops);

/// The mean chip's whole time without the drain at the end.
Cost steady_cost(const ServerLog& log, const Fleet& fleet);

}  // namespace ridgesim
