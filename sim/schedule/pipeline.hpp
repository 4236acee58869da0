#pragma once

#include <vector>

#include "base/trace.hpp"
#include "schedule/data_stream.hpp"

namespace ridgesim {

struct Pipeline {
  const Plan& plan;
  const BlockLayout& layout;
  const std::vector<BlockTimes>& blocks;
  bool overlaps_data = true;
  Seconds send;        ///< One micro-batch's activations, from a stage to the next.
  Seconds send_stall;  ///< The compute time that a stage loses to each send.
};

/// When the step ends, as one effect after another is added. The differences are the waits.
struct Makespans {
  Seconds even;    ///< Every chunk takes the mean time, and communication is free.
  Seconds uneven;  ///< Chunks take their own times.
  Seconds with_sends;
  Seconds with_data;  ///< Data-parallel collectives too: the real step.
};

/// Each chunk's time for each kind of task.
std::vector<EnumMap<TaskKind, Seconds>> chunk_times(const BlockLayout& layout,
                                                    const std::vector<BlockTimes>& blocks);

/// Runs every stage's tasks. A long step is extrapolated from its steady state, unless traced.
Makespans run_pipeline(const Pipeline& pipeline, Count micro_batches, Trace* trace = nullptr);

/// Runs the stages in the given orders. Throws std::logic_error, saying what waits on what, if they
/// stall.
Makespans run_orders(const Pipeline& pipeline, const std::vector<std::vector<Task>>& orders,
                     Count micro_batches, Trace* trace = nullptr);

}  // namespace ridgesim
