#include "execute/stage_run.hpp"

namespace ridgesim {

StageRun::StageRun(const PipelineWork& work, const TaskOrder& order,
                   std::vector<Timeline::Span>* log)
    : work_(work), order_(order), zero_(work.plan.zero), line_(log) {
  if (!work.overlap.data || zero_ == 0) return;
  // Sharded weights are gathered one layer ahead. Whole ones all have room, so all are gathered.
  prefetch();
  gathered_ = line_.all_on(data_stream);
  while (zero_ < 3 && prefetch()) {
  }
}

bool StageRun::gathers(const Task& task) const {
  if (zero_ == 3) return task.starts_round && task.kind != TaskKind::weights;
  return zero_ > 0 && task.first && task.kind == TaskKind::forward;
}

bool StageRun::gathers(const Task& task, const BlockWork& block) const {
  return gathers(task) && block.gather.work.positive() && block.tasks[task.kind].work.positive();
}

bool StageRun::reduces(const Task& task) const {
  return task.makes_weight_gradients && (zero_ >= 2 ? task.ends_round : task.last);
}

const BlockRun& StageRun::run_of(const Task& task, std::size_t index) const {
  const std::vector<BlockRun>& runs = work_.stages.chunks[task.chunk];
  return runs[task.kind == TaskKind::forward ? index : runs.size() - 1 - index];
}

bool StageRun::prefetch() {
  for (Cursor& at = next_gather_; at.task < order_.size(); at = {at.task + 1}) {
    const Task& task = order_[at.task];
    if (!gathers(task)) continue;
    for (; at.run < work_.stages.chunks[task.chunk].size(); at = {at.task, at.run + 1}) {
      const BlockRun& run = run_of(task, at.run);
      if (at.layer == run.count || !gathers(task, work_.blocks[run.kind])) continue;
      ++at.layer;
      start(work_.blocks[run.kind].gather, Label::gather);
      return true;
    }
  }
  return false;
}

void StageRun::start(const Folded& transfer, Label label, double times) {
  if (transfer.work.positive())
    line_.start(data_stream, transfer.work * times, transfer.demand,
                static_cast<std::uint32_t>(label));
}

void StageRun::compute(const Task& task, const BlockWork& block, double layers) {
  const Folded& own = block.tasks[task.kind];
  line_.compute(own.work * layers, own.demand);
  if (task.kind != TaskKind::backward || !task.makes_weight_gradients) return;
  const Folded& weights = block.tasks[TaskKind::weights];
  if (weights.work.positive()) line_.compute(weights.work * layers, weights.demand);
}

void StageRun::reduce(const Task& task, const BlockWork& block, double layers) {
  start(block.reduce, Label::reduce, layers);
  if (task.last) start(block.reduce_copies, Label::reduce, layers);
}

void StageRun::run(const Task& task) {
  if (gathers(task) || reduces(task)) {
    work_.overlap.data ? run_overlapped(task) : run_in_turn(task);
    return;
  }
  for (const BlockRun& run : work_.stages.chunks[task.chunk])
    compute(task, work_.blocks[run.kind], real(run.count));
}

// A layer's reduction lets the next prefetch go first, since compute will wait for that.
void StageRun::run_overlapped(const Task& task) {
  const BlockWork* unreduced = nullptr;
  for (std::size_t index = 0; index < work_.stages.chunks[task.chunk].size(); ++index) {
    const BlockRun& run = run_of(task, index);
    const BlockWork& block = work_.blocks[run.kind];
    const bool needs_weights = gathers(task, block);
    for (Count layer = 0; layer < run.count; ++layer) {
      if (needs_weights) {
        waited_ += line_.wait(gathered_);
        if (zero_ < 3) ++gathered_[data_stream];
        if (zero_ == 3 && prefetch()) gathered_ = line_.all_on(data_stream);
      }
      if (unreduced != nullptr) reduce(task, *unreduced, 1);
      compute(task, block, 1);
      if (reduces(task)) unreduced = &block;
    }
  }
  if (unreduced != nullptr) reduce(task, *unreduced, 1);
}

void StageRun::run_in_turn(const Task& task) {
  for (const BlockRun& run : work_.stages.chunks[task.chunk]) {
    const BlockWork& block = work_.blocks[run.kind];
    const double layers = real(run.count);
    if (gathers(task, block) && zero_ == 3) {
      start(block.gather, Label::gather, layers);
      waited_ += line_.wait(line_.all_on(data_stream));
    } else if (gathers(task, block)) {
      between_steps_.emplace_back(&block.gather, Label::gather, layers);
    }
    compute(task, block, layers);
    if (reduces(task) && zero_ >= 2) {
      reduce(task, block, layers);
      waited_ += line_.wait(line_.all_on(data_stream));
    } else if (reduces(task)) {
      between_steps_.emplace_back(&block.reduce, Label::reduce, layers);
      between_steps_.emplace_back(&block.reduce_copies, Label::reduce, layers);
    }
  }
}

void StageRun::finish() {
  for (const auto& [transfer, label, layers] : between_steps_) start(*transfer, label, layers);
  waited_ += line_.wait(line_.all_on(data_stream));
}

}  // namespace ridgesim
