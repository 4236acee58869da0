#pragma once

#include "execute/pipeline_work.hpp"

namespace ridgesim {

/// A moment, with what lies on the chain of tasks and waits that led to it: its critical path.
struct Path {
  Seconds time;
  Seconds sends;  ///< Spent waiting for sends between stages, or lost to them.
  Seconds data;   ///< The same for data-parallel collectives.
  Seconds even;   ///< What its tasks would have taken if every chunk took the mean time.

  [[nodiscard]] Seconds compute() const { return time - sends - data; }
  /// The path that goes on from this one as it did from `earlier`, for `more` times as long.
  [[nodiscard]] Path extended(const Path& earlier, double more) const;
};

struct PipelineEnd {
  Path first;  ///< When the first micro-batch had gone forward through every chunk.
  Path last;   ///< When every stage had finished.
};

/// Runs each stage's tasks in the given order. Throws std::logic_error, saying what waits on what,
/// if they stall.
PipelineEnd run_orders(const PipelineWork& work, const std::vector<TaskOrder>& orders,
                       Count micro_batches, Trace* trace = nullptr);

/// A training step's tasks. A long step is extrapolated from its steady state, unless traced.
Path run_training(const PipelineWork& work, Count micro_batches, Trace* trace = nullptr);

/// Passes that only go forward, one behind another.
PipelineEnd run_forward(const PipelineWork& work, Count micro_batches, Trace* trace = nullptr);

/// The group of a stage's tracks in a trace.
std::string stage_title(Count stage);

}  // namespace ridgesim
