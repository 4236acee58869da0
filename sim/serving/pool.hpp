#pragma once

#include "serving/expert_pool.hpp"
#include "serving/paged_cache.hpp"
#include "serving/pass_table.hpp"

namespace ridgesim {

/// Replicas that share experts must step together, so they are the lanes of one engine.
Count lanes_of(const Plan& plan, const ServingJob& job, PoolRole role);

/// Chips that serve under one plan.
struct Pool {
  /// `whole` is the machine's simulator, which must outlive the pool.
  Pool(Simulator& whole, PoolRole role, Plan chosen, const RequestSource& requests);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  [[nodiscard]] Count replica_chips() const { return plan.tp * plan.cp * plan.pp; }
  [[nodiscard]] Count engine_chips() const {
    return lanes * replica_chips() + (experts ? experts->chips() : 0);
  }
  [[nodiscard]] Bytes capacity() const { return memory_capacity(simulator->machine().chip); }
  /// Sequences of the mean length that an engine holds at once.
  [[nodiscard]] Count concurrency(const RequestSource& requests) const;

  Simulator* simulator;
  Plan plan;
  std::optional<ExpertPool> experts;  ///< If they have chips of their own.
  Program program;
  PagedCache cache;
  PassTable passes;
  Count lanes;
  Count engines;
  Count seats;  ///< Sequences that an engine may run at once.
};

}  // namespace ridgesim
