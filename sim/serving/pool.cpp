#include "serving/pool.hpp"

#include <numeric>

#include "compile/sides.hpp"

namespace ridgesim {
namespace {

bool experts_apart(const ServingJob& job, PoolRole role) {
  return role == PoolRole::decode && job.experts.chips > 0;
}

Count seats_of_a_lane(const Job& job, const Plan& plan) {
  return std::min(job.serving.max_sequences,
                  plan.pp * ceil_div(job.max_batch_tokens, 1 + job.serving.draft.tokens));
}

}  // namespace

Count lanes_of(const Plan& plan, const ServingJob& job, PoolRole role) {
  if (experts_apart(job, role)) return plan.dp;
  return std::lcm(plan.ep * plan.expert_tp, plan.tp * plan.cp) / (plan.tp * plan.cp);
}

Pool::Pool(Simulator& whole, PoolRole role, Plan chosen, const RequestSource& requests)
    : simulator(&whole.of_pool(role)),
      plan(std::move(chosen)),
      experts(experts_apart(whole.job().serving, role) ? std::optional(ExpertPool(whole, plan))
                                                       : std::nullopt),
      program(experts ? without_experts(simulator->compile(plan)) : simulator->compile(plan)),
      cache(paged_cache(*simulator, program, requests)),
      passes(*simulator, program, cache.allotment, real(requests.mean().input),
             experts ? &*experts : nullptr),
      lanes(lanes_of(plan, whole.job().serving, role)),
      engines(plan.dp / lanes),
      seats(lanes * seats_of_a_lane(whole.job(), plan)) {}

Count Pool::concurrency(const RequestSource& requests) const {
  const Request& mean = requests.mean();
  const bool reserves = simulator->machine().software.batching.admission == Admission::reserve;
  const Count shared =
      simulator->job().serving.prefix_hits == 1 ? std::min(cache.prefix_tokens, mean.input - 1) : 0;
  const Count pages =
      std::max<Count>(1, cache.pages_for(mean.input + mean.output / (reserves ? 1 : 2), shared));
  return std::clamp<Count>(cache.pages * lanes / pages, 1, seats);
}

}  // namespace ridgesim
