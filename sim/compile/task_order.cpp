#include <algorithm>
#include <deque>

#include "compile/pipeline.hpp"

namespace ridgesim {
namespace {

/// Rounds hold at least one micro-batch for each stage, where there are that many.
TaskOrder forward_tasks(const Plan& plan, Count micro_batches, Count rounds, Count stage) {
  TaskOrder forwards;
  forwards.reserve(static_cast<std::size_t>(micro_batches * plan.vpp));
  for (Count round = 0, first = 0; round < rounds; ++round) {
    const Count size = micro_batches / rounds + (round < micro_batches % rounds ? 1 : 0);
    for (Count local = 0; local < plan.vpp; ++local) {
      for (Count i = 0; i < size; ++i) {
        forwards.push_back({.chunk = static_cast<std::uint32_t>(local * plan.pp + stage),
                            .micro_batch = static_cast<std::uint32_t>(first + i),
                            .starts_round = i == 0,
                            .ends_round = i == size - 1,
                            .first = first + i == 0,
                            .last = first + i == micro_batches - 1});
      }
    }
    first += size;
  }
  return forwards;
}

// A stage warms up with forward tasks, alternates forward and backward, and drains. The zero-bubble
// schedule (ZB-H1 of Qi et al., 2023) holds weight gradients back, further on later stages, so that
// they fill the drain.
TaskOrder one_way_order(const Plan& plan, Count micro_batches, Count stage) {
  const Count rounds = plan.vpp > 1 ? std::max<Count>(1, micro_batches / plan.pp) : micro_batches;
  const TaskOrder forwards = forward_tasks(plan, micro_batches, rounds, stage);
  const Count total = std::ssize(forwards);

  const Count later_stages = plan.pp - stage - 1;
  Count warm_up = plan.vpp > 1 ? 2 * later_stages + (plan.vpp - 1) * ceil_div(micro_batches, rounds)
                               : later_stages;
  if (plan.schedule == Schedule::gpipe || warm_up > total) warm_up = total;

  const bool split = holds_weights_back(plan.schedule);
  const auto last_chunk = static_cast<std::uint32_t>((plan.vpp - 1) * plan.pp + 2 * stage);
  const auto mirrored = [&](Count index, TaskKind kind) {
    Task task = forwards[static_cast<std::size_t>(index)];
    task.chunk = last_chunk - task.chunk;
    task.kind = kind;
    task.makes_weight_gradients = !split || kind == TaskKind::weights;
    return task;
  };
  TaskOrder order;
  order.reserve(static_cast<std::size_t>(total * (split ? 3 : 2)));
  order.assign(forwards.begin(), forwards.begin() + warm_up);
  for (Count i = 0; i < total + (split ? stage : 0); ++i) {
    if (warm_up + i < total) order.push_back(forwards[static_cast<std::size_t>(warm_up + i)]);
    if (i < total) order.push_back(mirrored(i, TaskKind::backward));
    if (split && i >= stage) order.push_back(mirrored(i - stage, TaskKind::weights));
  }
  return order;
}

/// DualPipe (DeepSeek-V3, arXiv 2412.19437) feeds half of the micro-batches in from each end of the
/// pipeline. A stage's `near` half comes from the end that it is nearer to.
class DualPipeOrder {
 public:
  DualPipeOrder(const Plan& plan, Count micro_batches, Count stage)
      : half_(micro_batches / 2),
        from_end_(std::min(stage, plan.pp - 1 - stage)),
        to_middle_(plan.pp / 2 - 1 - from_end_),
        steady_(half_ - plan.pp + from_end_ + 1) {
    const Count near_first = stage == from_end_ ? 0 : half_;
    near_ = {from_end_, near_first};
    far_ = {plan.pp - 1 - from_end_, half_ - near_first};
  }

  TaskOrder make() {
    fill();
    for (Count i = 0; i < steady_; ++i) {
      // The middle stages' first pair runs apart, which lets its forward task hand on sooner.
      pair(near_, far_, i > 0 || to_middle_ > 0);
      pair(far_, near_);
    }
    drain();
    return std::move(order_);
  }

 private:
  struct Direction {
    Count chunk = 0;
    Count first = 0;
    Count forwards = 0;
    Count backwards = 0;
  };

  void fill() {
    for (Count i = 0; i < 2 * to_middle_; ++i) forward(near_);
    for (Count i = 0; i <= from_end_; ++i) {
      forward(near_);
      forward(far_);
    }
    for (Count i = 0; i < to_middle_; ++i) {
      backward(far_, Weights::later);
      weights();
      forward(far_);
    }
  }

  /// The last weight gradients are held back, to fill the waits.
  void drain() {
    for (Count i = 0; i < to_middle_; ++i) {
      backward(far_);
      pair(far_, near_);
    }
    for (Count i = 0; i < 2 * (from_end_ + 1); ++i)
      backward(i % 2 == 0 ? far_ : near_, i > from_end_ ? Weights::later : Weights::now);
    for (Count i = 0; i < to_middle_; ++i) {
      weights();
      backward(near_, Weights::later);
    }
    while (!held_.empty()) weights();
  }

  enum class Weights : std::uint8_t { now, later };

  [[nodiscard]] Task task(const Direction& direction, Count index, TaskKind kind) const {
    return {.chunk = static_cast<std::uint32_t>(direction.chunk),
            .micro_batch = static_cast<std::uint32_t>(direction.first + index),
            .kind = kind,
            .first = index == 0,
            .last = index == half_ - 1};
  }
  void forward(Direction& direction) {
    order_.push_back(task(direction, direction.forwards++, TaskKind::forward));
  }
  void backward(Direction& direction, Weights when = Weights::now) {
    Task own = task(direction, direction.backwards++, TaskKind::backward);
    own.makes_weight_gradients = when == Weights::now;
    order_.push_back(own);
    if (when == Weights::later) held_.push_back(own);
  }
  void pair(Direction& going, Direction& returning, bool together = true) {
    forward(going);
    order_.back().paired = together;
    backward(returning);
  }
  void weights() {
    Task& own = order_.emplace_back(held_.front());
    own.kind = TaskKind::weights;
    own.makes_weight_gradients = true;
    held_.pop_front();
  }

  Count half_;
  Count from_end_;
  Count to_middle_;
  Count steady_;
  Direction near_;
  Direction far_;
  TaskOrder order_;
  std::deque<Task> held_;
};

}  // namespace

TaskOrder training_order(const Plan& plan, Count micro_batches, Count stage) {
  return plan.schedule == Schedule::dual_pipe ? DualPipeOrder(plan, micro_batches, stage).make()
                                              : one_way_order(plan, micro_batches, stage);
}

TaskOrder forward_order(Count micro_batches, Count stage) {
  TaskOrder order;
  for (Count index = 0; index < micro_batches; ++index) {
    order.push_back({.chunk = static_cast<std::uint32_t>(stage),
                     .micro_batch = static_cast<std::uint32_t>(index)});
  }
  return order;
}

}  // namespace ridgesim
