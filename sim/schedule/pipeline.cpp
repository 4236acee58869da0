#include "schedule/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/error.hpp"

namespace ridgesim {
namespace {

/// A moment in each of the four versions of the step that `Makespans` names.
using Moments = std::array<Seconds, 4>;
constexpr std::size_t with_data = 3;

std::string describe(const Task& task) {
  return fmt::format("{} of micro-batch {} in chunk {}", name(task.kind), task.micro_batch,
                     task.chunk);
}

class Stages {
 public:
  Stages(const Pipeline& pipeline, const std::vector<std::vector<Task>>& orders,
         Count micro_batches, Trace* trace)
      : pipeline_(pipeline),
        orders_(orders),
        trace_(trace),
        micro_batches_(static_cast<std::size_t>(micro_batches)),
        times_(chunk_times(pipeline.layout, pipeline.blocks)),
        stages_(orders.size(),
                Stage{DataStream(pipeline.plan, pipeline.overlaps_data, micro_batches)}),
        progress_(micro_batches_),
        handed_over_(micro_batches_) {
    for (const auto& chunk : times_) mean_.add(chunk, 1 / static_cast<double>(times_.size()));
  }

  Makespans run() {
    for (bool moved = true; moved;) {
      moved = false;
      for (std::size_t stage = 0; stage < stages_.size(); ++stage) moved |= advance(stage);
      for (std::size_t stage = stages_.size(); stage-- > 0;) moved |= advance(stage);
    }
    Moments end{};
    for (std::size_t index = 0; index < stages_.size(); ++index) {
      Stage& stage = stages_[index];
      if (stage.next < orders_[index].size()) throw std::logic_error(stall_report());
      const Seconds finished = stage.free[with_data];
      stage.free[with_data] = stage.data.drain(finished);
      show(index, "data parallel", "last reductions", std::max(finished, stage.data_shown),
           stage.free[with_data]);
      for (std::size_t i = 0; i < end.size(); ++i) end[i] = std::max(end[i], stage.free[i]);
    }
    return {end[0], end[1], end[2], end[with_data]};
  }

 private:
  struct Stage {
    DataStream data;
    std::size_t next = 0;
    Moments free = {};
    Seconds data_shown = {};
  };

  /// A micro-batch goes forward through the chunks and then back: this is a task's place on that
  /// way.
  [[nodiscard]] std::size_t position(const Task& task) const {
    return task.kind == TaskKind::forward ? task.chunk : 2 * times_.size() - 1 - task.chunk;
  }

  bool advance(std::size_t index) {
    Stage& stage = stages_[index];
    const std::vector<Task>& order = orders_[index];
    const std::size_t first = stage.next;
    for (; stage.next < order.size(); ++stage.next) {
      const Task& task = order[stage.next];
      if (progress_[task.micro_batch] < position(task) + (task.kind == TaskKind::weights ? 1 : 0))
        break;
      execute(index, task);
    }
    return stage.next != first;
  }

  void execute(std::size_t index, const Task& task) {
    Stage& stage = stages_[index];
    Moments& free = stage.free;
    const bool travels = task.kind != TaskKind::weights;
    Moments& input = handed_over_[task.micro_batch];
    if (travels) {
      for (std::size_t i = 0; i < free.size(); ++i) free[i] = std::max(free[i], input[i]);
    }
    const Seconds start = free[with_data];
    const Seconds duration = times_[task.chunk][task.kind];
    free[0] += mean_[task.kind];
    free[1] += duration;
    free[2] += duration;
    free[with_data] =
        stage.data.involved(task, start)
            ? stage.data.run(task, start, pipeline_.layout.chunks[task.chunk], pipeline_.blocks)
            : start + duration;
    if (trace_ != nullptr) show_task(index, task, start);
    if (!travels) return;

    input = free;
    const std::size_t next = ++progress_[task.micro_batch];
    if (next == times_.size() || next == 2 * times_.size()) return;
    if (trace_ != nullptr)
      show(index, "send", "micro-batch " + std::to_string(task.micro_batch), free[with_data],
           free[with_data] + pipeline_.send);
    input[2] += pipeline_.send;
    input[with_data] += pipeline_.send;
    free[2] += pipeline_.send_stall;
    free[with_data] += pipeline_.send_stall;
  }

  void show(std::size_t stage, const char* track, const std::string& label, Seconds start,
            Seconds finish) {
    if (trace_ != nullptr && finish > start)
      trace_->add({fmt::format("stage {}", stage), track, label, start, finish - start});
  }
  void show_task(std::size_t index, const Task& task, Seconds start) {
    Stage& stage = stages_[index];
    show(index, "compute", describe(task), start, stage.free[with_data]);
    if (stage.data.busy_until() <= stage.data_shown) return;
    const Seconds from = task.kind == TaskKind::forward && task.micro_batch == 0
                             ? stage.data_shown
                             : std::max(start, stage.data_shown);
    show(index, "data parallel", "gathers and reductions", from, stage.data.busy_until());
    stage.data_shown = stage.data.busy_until();
  }

  [[nodiscard]] std::string stall_report() const {
    std::string report = "the pipeline stalls:";
    for (std::size_t index = 0; index < stages_.size(); ++index) {
      if (stages_[index].next == orders_[index].size()) continue;
      const Task& task = orders_[index][stages_[index].next];
      const std::size_t reached = progress_[task.micro_batch];
      const bool forward = reached < times_.size();
      const Task awaited{
          static_cast<std::uint32_t>(forward ? reached : 2 * times_.size() - 1 - reached),
          task.micro_batch, forward ? TaskKind::forward : TaskKind::backward};
      report +=
          fmt::format("\n  stage {}: {} waits on {}", index, describe(task), describe(awaited));
    }
    return report;
  }

  const Pipeline& pipeline_;
  const std::vector<std::vector<Task>>& orders_;
  Trace* trace_;
  std::size_t micro_batches_;
  std::vector<EnumMap<TaskKind, Seconds>> times_;
  EnumMap<TaskKind, Seconds> mean_;
  std::vector<Stage> stages_;
  std::vector<std::size_t> progress_;  ///< Tasks that each micro-batch has done.
  std::vector<Moments> handed_over_;   ///< When each is ready for its next.
};

Makespans run_all(const Pipeline& pipeline, Count micro_batches, Trace* trace) {
  constexpr double most_tasks = 2e7;
  if (real(micro_batches) * real(pipeline.plan.pp * pipeline.plan.vpp) > most_tasks) {
    throw InputError(
        "plan.pp",
        "the pipeline has too many tasks to simulate; use fewer chunks or micro-batches");
  }
  std::vector<std::vector<Task>> orders;
  orders.reserve(static_cast<std::size_t>(pipeline.plan.pp));
  for (Count stage = 0; stage < pipeline.plan.pp; ++stage)
    orders.push_back(stage_order(pipeline.plan, micro_batches, stage));
  return run_orders(pipeline, orders, micro_batches, trace);
}

}  // namespace

std::vector<EnumMap<TaskKind, Seconds>> chunk_times(const BlockLayout& layout,
                                                    const std::vector<BlockTimes>& blocks) {
  std::vector<EnumMap<TaskKind, Seconds>> times(layout.chunks.size());
  for (std::size_t chunk = 0; chunk < times.size(); ++chunk) {
    for (const BlockLayout::Run& run : layout.chunks[chunk])
      times[chunk].add(blocks[run.kind].compute, real(run.count));
  }
  return times;
}

Makespans run_orders(const Pipeline& pipeline, const std::vector<std::vector<Task>>& orders,
                     Count micro_batches, Trace* trace) {
  return Stages(pipeline, orders, micro_batches, trace).run();
}

// Once the pipeline is full, every further round adds the same time.
Makespans run_pipeline(const Pipeline& pipeline, Count micro_batches, Trace* trace) {
  const Count stages = pipeline.plan.pp;
  const Count shorter = 6 * stages + micro_batches % stages;
  const Count longer = shorter + 2 * stages;
  if (trace != nullptr || micro_batches <= shorter + longer)
    return run_all(pipeline, micro_batches, trace);
  const Makespans a = run_all(pipeline, shorter, nullptr);
  const Makespans b = run_all(pipeline, longer, nullptr);
  const double more = real(micro_batches - longer) / real(longer - shorter);
  const auto extend = [&](Seconds Makespans::* version) {
    return b.*version + (b.*version - a.*version) * more;
  };
  Makespans whole{extend(&Makespans::even), extend(&Makespans::uneven),
                  extend(&Makespans::with_sends), extend(&Makespans::with_data)};
  whole.with_sends = std::max(whole.with_sends, whole.uneven);
  whole.with_data = std::max(whole.with_data, whole.with_sends);
  return whole;
}

}  // namespace ridgesim
