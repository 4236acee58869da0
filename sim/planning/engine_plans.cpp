#include "planning/engine_plans.hpp"

#include <bit>
#include <numeric>
#include <set>

#include "base/cancel.hpp"
#include "planning/plan_space.hpp"

namespace ridgesim {
namespace {

/// Powers of two, sizes that fill the machine and its hosts evenly, whole nodes for experts, and
/// what is held.
std::set<Count> engine_sizes(const Simulator& simulator, const OpenPlan& open, Count most) {
  constexpr Count node = 8;
  constexpr Count largest = 4096;
  const Count experts = simulator.model().experts;
  const Count stage = open.tp.value_or(1) * open.cp.value_or(1);
  const Count held =
      std::lcm(stage, open.ep.value_or(1) * open.expert_tp.value_or(1)) * open.pp.value_or(1);
  const Count host = chips_on_a_host(simulator.machine());
  std::set<Count> sizes{most};
  for (Count size = 1; size <= std::min(most, largest); ++size) {
    const bool doubles =
        std::has_single_bit(static_cast<std::uint64_t>(size / held)) && size % held == 0;
    const bool tiles = most <= host || host % size == 0 || size % host == 0;
    if (doubles || (most % size == 0 && tiles) || (size % node == 0 && size <= experts))
      sizes.insert(size);
  }
  return sizes;
}

}  // namespace

bool has_room(const Pool& pool) {
  const Allotment& allotment = pool.cache.allotment;
  return !allotment.last_resort &&
         allotment.needed(pool.cache.footprint(0), pool.capacity()) <= pool.capacity() &&
         (!pool.experts || pool.experts->footprint().sum() <= pool.experts->capacity());
}

std::vector<Plan> engine_plans(Simulator& simulator, PoolRole role, OpenPlan open,
                               const RequestSource& source, Count most_chips) {
  constexpr Count most_growth = 16;
  constexpr Count usual_stages = 4;
  constexpr Count widest_shared_attention = 8;
  open.dp = std::nullopt;
  open.cp = open.cp.value_or(1);
  std::vector<Plan> plans;
  std::optional<InputError> refusal;
  bool any_workable = false;
  Count smallest = 0;
  for (const Count size : engine_sizes(simulator, open, most_chips)) {
    stop_if_cancelled();
    PlanSpace space;
    try {
      space = candidate_plans(simulator.of_pool(role), open, size, role);
      any_workable = true;
    } catch (const InputError& error) {
      refusal = error;
    }
    for (const Plan& plan : space.plans) {
      const Count lanes = lanes_of(plan, simulator.job().serving, role);
      // Stages give a request no speed, so there are many only where the model needs them to fit.
      const bool deep =
          !open.pp && plan.pp > 1 &&
          (lanes > 1 || (plan.pp > usual_stages && smallest > 0 && size > 2 * smallest));
      const bool wide = !open.tp && (lanes > 1 ? plan.tp > widest_shared_attention
                                               : smallest > 0 && size > most_growth * smallest);
      if (lanes != plan.dp || deep || wide) continue;
      if (smallest == 0 && has_room(Pool(simulator, role, plan, source))) smallest = size;
      if (smallest > 0) plans.push_back(plan);
    }
  }
  if (!any_workable && refusal) throw InputError(refusal->problems());
  return plans;
}

}  // namespace ridgesim
