#pragma once

#include <vector>

#include "workload/block.hpp"
#include "workload/pipeline_order.hpp"

namespace ridgesim {

/// One block as a stage sees it.
struct BlockTimes {
  EnumMap<TaskKind, Seconds> compute;
  Seconds gather;           ///< Its weights, from their shards.
  Seconds reduce;           ///< Its gradients, among the ranks that shard them.
  Seconds reduce_copies;    ///< Its gradient shards, among their copies, once a step.
  double interference = 0;  ///< Compute time lost for each second of these that is overlapped.
};

/// Schedules one stage's data-parallel collectives beside its compute, a layer at a time.
class DataStream {
 public:
  DataStream(const Plan& plan, bool overlaps, Count micro_batches)
      : zero_(plan.zero),
        overlaps_(overlaps),
        last_micro_batch_(micro_batches - 1),
        gradient_task_(plan.schedule == Schedule::zero_bubble ? TaskKind::weights
                                                              : TaskKind::backward) {}

  /// Whether a task that begins at `start` has any collective of its own or beside it.
  [[nodiscard]] bool involved(const Task& task, Seconds start) const {
    return gathers(task) || reduces(task) || pending_.positive() || free_ > start;
  }
  /// Runs a task's layers from `start`, and returns when they finish.
  Seconds run(const Task& task, Seconds start, const std::vector<BlockLayout::Run>& runs,
              const std::vector<BlockTimes>& blocks);
  /// When the last reduction ends, if the stage's last task ended at `finish`.
  Seconds drain(Seconds finish);
  [[nodiscard]] Seconds busy_until() const { return free_; }

 private:
  [[nodiscard]] bool gathers(const Task& task) const {
    if (zero_ == 3) return task.starts_round && task.kind != TaskKind::weights;
    return zero_ > 0 && task.kind == TaskKind::forward && task.micro_batch == 0;
  }
  [[nodiscard]] bool reduces(const Task& task) const {
    return task.kind == gradient_task_ &&
           (zero_ >= 2 ? task.ends_round : task.micro_batch == last_micro_batch_);
  }
  void issue_pending();

  Count zero_;
  bool overlaps_;
  Count last_micro_batch_;
  TaskKind gradient_task_;
  Seconds free_;
  Seconds first_start_{HUGE_VAL};
  Seconds previous_start_;  ///< Of the layer before: a gather is prefetched one layer ahead.
  Seconds pending_;         ///< A reduction that lets the next prefetch go first.
  Seconds pending_ready_;
  Seconds after_step_;  ///< Reductions that wait until the stage has finished.
};

}  // namespace ridgesim
