#include "schedule/data_stream.hpp"

#include <algorithm>

namespace ridgesim {

void DataStream::issue_pending() {
  if (pending_.positive()) free_ = std::max(free_, pending_ready_) + pending_;
  pending_ = {};
}

Seconds DataStream::run(const Task& task, Seconds start, const std::vector<BlockLayout::Run>& runs,
                        const std::vector<BlockTimes>& blocks) {
  const bool last = task.micro_batch == last_micro_batch_;
  Seconds now = start;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const BlockLayout::Run& layers = runs[task.kind == TaskKind::forward ? i : runs.size() - 1 - i];
    const BlockTimes& block = blocks[layers.kind];
    const Seconds compute = block.compute[task.kind];
    const Seconds gather = gathers(task) && compute.positive() ? block.gather : Seconds{};
    const Seconds reduce =
        reduces(task) ? block.reduce + (last ? block.reduce_copies : Seconds{}) : Seconds{};
    if (!overlaps_) {
      // Whole weights can all be gathered before the step, and whole gradients reduced after it.
      after_step_ += real(layers.count) *
                     ((zero_ < 3 ? gather : Seconds{}) + (zero_ < 2 ? reduce : Seconds{}));
      now += real(layers.count) *
             (compute + (zero_ == 3 ? gather : Seconds{}) + (zero_ >= 2 ? reduce : Seconds{}));
      continue;
    }
    for (Count layer = 0; layer < layers.count; ++layer) {
      if (gather.positive()) {
        // It has been running beside earlier layers, and has slowed them.
        const Seconds issued = std::max(free_, zero_ == 3 ? previous_start_ : Seconds{});
        free_ = issued + gather;
        const Seconds beside = std::min(free_, now) - std::max(issued, first_start_);
        now = std::max(now + std::clamp(beside, Seconds{}, compute) * block.interference, free_);
      }
      issue_pending();
      first_start_ = std::min(first_start_, now);
      previous_start_ = now;
      now += compute + std::clamp(free_ - now, Seconds{}, compute) * block.interference;
      pending_ = reduce;
      pending_ready_ = now;
    }
  }
  return now;
}

Seconds DataStream::drain(Seconds finish) {
  issue_pending();
  return std::max(free_, finish) + after_step_;
}

}  // namespace ridgesim
