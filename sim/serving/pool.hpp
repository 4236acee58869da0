#pragma once

#include <numeric>

#include "serving/paged_cache.hpp"
#include "serving/pass_table.hpp"

namespace ridgesim {

/// Chips that serve under one plan. Replicas that share experts must step together, so they are the
/// `lanes` of one engine.
struct Pool {
  Pool(Simulator& simulator, Plan chosen, const RequestSource& requests)
      : plan(std::move(chosen)),
        program(simulator.compile(plan)),
        cache(paged_cache(simulator, program, requests)),
        passes(simulator, program, cache.allotment, real(requests.mean().input)),
        lanes(std::lcm(plan.ep * plan.expert_tp, plan.tp * plan.cp) / (plan.tp * plan.cp)),
        engines(plan.dp / lanes),
        seats(lanes * std::min(serving_limits(simulator.machine()).max_sequences,
                               plan.pp * ceil_div(simulator.job().max_batch_tokens,
                                                  1 + simulator.job().serving.draft.tokens))) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  [[nodiscard]] Count replica_chips() const { return plan.tp * plan.cp * plan.pp; }
  [[nodiscard]] Count engine_chips() const { return lanes * replica_chips(); }

  Plan plan;
  Program program;
  PagedCache cache;
  PassTable passes;
  Count lanes;
  Count engines;
  Count seats;  ///< Sequences that an engine may run at once.
};

}  // namespace ridgesim
