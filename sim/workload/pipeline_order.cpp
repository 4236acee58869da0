#include "workload/pipeline_order.hpp"

#include <algorithm>

namespace ridgesim {

// A stage warms up with forward tasks, alternates forward and backward, and drains. The zero-bubble
// schedule (ZB-H1 of Qi et al., 2023) holds weight gradients back, further on later stages, so that
// they fill the drain.
std::vector<Task> stage_order(const Plan& plan, Count micro_batches, Count stage) {
  // Rounds hold at least one micro-batch for each stage, where there are that many.
  const Count rounds = plan.vpp > 1 ? std::max<Count>(1, micro_batches / plan.pp) : micro_batches;
  const Count total = micro_batches * plan.vpp;
  std::vector<Task> forwards;
  forwards.reserve(static_cast<std::size_t>(total));
  for (Count round = 0, first = 0; round < rounds; ++round) {
    const Count size = micro_batches / rounds + (round < micro_batches % rounds ? 1 : 0);
    for (Count local = 0; local < plan.vpp; ++local) {
      for (Count i = 0; i < size; ++i) {
        forwards.push_back({static_cast<std::uint32_t>(local * plan.pp + stage),
                            static_cast<std::uint32_t>(first + i), TaskKind::forward, i == 0,
                            i == size - 1});
      }
    }
    first += size;
  }

  const Count later_stages = plan.pp - stage - 1;
  Count warm_up = plan.vpp > 1 ? 2 * later_stages + (plan.vpp - 1) * ceil_div(micro_batches, rounds)
                               : later_stages;
  if (plan.schedule == Schedule::gpipe || warm_up > total) warm_up = total;
  const bool split = plan.schedule == Schedule::zero_bubble;
  const auto last_chunk = static_cast<std::uint32_t>((plan.vpp - 1) * plan.pp + 2 * stage);
  const auto mirrored = [&](Count index, TaskKind kind) {
    Task task = forwards[static_cast<std::size_t>(index)];
    task.chunk = last_chunk - task.chunk;
    task.kind = kind;
    return task;
  };

  std::vector<Task> order(forwards.begin(), forwards.begin() + warm_up);
  order.reserve(static_cast<std::size_t>(total * (split ? 3 : 2)));
  for (Count i = 0; i < total + (split ? stage : 0); ++i) {
    if (warm_up + i < total) order.push_back(forwards[static_cast<std::size_t>(warm_up + i)]);
    if (i < total) order.push_back(mirrored(i, TaskKind::backward));
    if (split && i >= stage) order.push_back(mirrored(i - stage, TaskKind::weights));
  }
  return order;
}

}  // namespace ridgesim
