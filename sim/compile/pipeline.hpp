#pragma once

#include <vector>

#include "graph/graph.hpp"
#include "workload/outline.hpp"
#include "workload/plan.hpp"

/// The pass that cuts a model into the chunks of a pipeline, and orders each stage's tasks.
namespace ridgesim {

/// A model with K distinct blocks has the kinds 0 to K - 1. Where only some layers are recomputed,
/// the others are the same blocks again as the kinds K to 2K - 1.
struct Stages {
  std::vector<std::vector<BlockRun>> chunks;
  std::vector<double> counts;  ///< Of each kind, in the whole model.
};

Stages cut_into_stages(const ModelGraph& model, const Outline& outline, const Plan& plan);

/// The chunks that a stage holds: every pp-th, or under DualPipe one from each end.
std::vector<std::size_t> chunks_on(const Plan& plan, Count stage);

/// One micro-batch's visit to one chunk.
struct Task {
  std::uint32_t chunk = 0;
  std::uint32_t micro_batch = 0;
  TaskKind kind = TaskKind::forward;
  /// A round is the micro-batches that a stage runs through one chunk before it turns to the next.
  bool starts_round = true;
  bool ends_round = true;
  /// Its micro-batch is the step's first, or last, through this chunk on this stage.
  bool first = false;
  bool last = false;
  bool makes_weight_gradients = false;
  /// It is interleaved with the next task, so the two start and end together.
  bool paired = false;
};

using TaskOrder = std::vector<Task>;

/// The fixed order in which a stage runs a training step's tasks.
TaskOrder training_order(const Plan& plan, Count micro_batches, Count stage);
/// The same for passes that only go forward.
TaskOrder forward_order(Count micro_batches, Count stage);

}  // namespace ridgesim
