#pragma once

#include <vector>

#include "schedule/simulator.hpp"
#include "workload/pipeline_order.hpp"

namespace ridgesim {

/// A model's blocks for one micro-batch, with what each task costs. Plans that differ only in how
/// they pipeline and shard the state can share these.
struct TimedBlocks {
  std::vector<Block> blocks;
  std::vector<EnumMap<TaskKind, Cost>> costs;
};

inline Count micro_batch_count(const Simulator& simulator, const Plan& plan) {
  return simulator.batch() / (plan.dp * plan.micro_batch);
}

TimedBlocks time_blocks(Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                        Observer observer = {});

struct StepMemory {
  Footprint chip;
  Bytes offloaded;  ///< Layer inputs kept in the host's memory.
};

/// Exact if it is within `enough`; otherwise more than that.
StepMemory step_memory(const Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                       const TimedBlocks& timed, Bytes enough = Bytes{HUGE_VAL});

/// No step under this plan can be shorter.
Seconds step_lower_bound(const Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                         const TimedBlocks& timed);

/// One step: every micro-batch through the pipeline, the gradient reductions and the optimizer.
Cost simulate_step(Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                   const TimedBlocks& timed, Observer observer = {});

}  // namespace ridgesim
