#include "execute/pipeline_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "execute/stage_run.hpp"

namespace ridgesim {
namespace {

std::string describe(const Task& task) {
  return fmt::format("{} of micro-batch {} in chunk {}", name(task.kind), task.micro_batch,
                     task.chunk);
}

/// Each stage's order is fixed and it shares no resource with another, so each runs as far as its
/// inputs allow, with no queue of events between them.
class PipelineRun {
 public:
  PipelineRun(const PipelineWork& work, const std::vector<TaskOrder>& orders, Count micro_batches,
              Trace* trace)
      : work_(work),
        orders_(orders),
        trace_(trace),
        chunks_(work.stages.chunks.size()),
        logs_(trace != nullptr ? orders.size() : 0),
        micro_batches_(static_cast<std::size_t>(micro_batches)) {
    stages_.reserve(orders.size());
    for (std::size_t stage = 0; stage < orders.size(); ++stage)
      stages_.emplace_back(work, orders[stage], trace != nullptr ? &logs_[stage] : nullptr);
    for (std::size_t kind = 0; kind < work.blocks.size(); ++kind) {
      for (const TaskKind task : all<TaskKind>())
        mean_[task] += work.blocks[kind].tasks[task].work * work.stages.counts[kind] /
                       static_cast<double>(chunks_);
    }
  }

  PipelineEnd run() {
    for (bool moved = true; moved;) {
      moved = false;
      for (std::size_t stage = 0; stage < stages_.size(); ++stage) moved |= advance(stage);
      for (std::size_t stage = stages_.size(); stage-- > 0;) moved |= advance(stage);
    }
    for (std::size_t index = 0; index < stages_.size(); ++index) {
      Stage& stage = stages_[index];
      if (stage.next < orders_[index].size()) throw std::logic_error(stall_report());
      stage.finish();
      const Path& path = stage.catch_up();
      if (path.time > end_.last.time) end_.last = path;
    }
    for (std::size_t index = 0; index < logs_.size(); ++index) show_transfers(index);
    return end_;
  }

 private:
  struct Stage : StageRun {
    using StageRun::StageRun;

    std::size_t next = 0;
    Path path;

    /// Brings the path up to the stage's present.
    const Path& catch_up() {
      path.time = line().now();
      path.data += take_data_time();
      path.sends += line().take_slowdown(send_stream);
      return path;
    }
  };
  struct MicroBatch {
    std::size_t done = 0;  ///< Tasks, on its way forward through the chunks and then back.
    Path ready;            ///< For its next.
  };

  [[nodiscard]] std::size_t position(const Task& task) const {
    if (task.kind == TaskKind::forward) return task.chunk;
    return 2 * chunks_ - task.chunk - (task.kind == TaskKind::backward ? 1 : 0);
  }

  bool advance(std::size_t index) {
    Stage& stage = stages_[index];
    const TaskOrder& order = orders_[index];
    const std::size_t first = stage.next;
    while (stage.next < order.size()) {
      const std::span<const Task> tasks(&order[stage.next], order[stage.next].paired ? 2 : 1);
      if (!ready(tasks.front()) || !ready(tasks.back())) break;
      for (const Task& task : tasks) await_input(stage, task);
      for (const Task& task : tasks) execute(index, task);
      for (const Task& task : tasks) hand_on(stage, task);
      stage.next += tasks.size();
    }
    return stage.next != first;
  }

  [[nodiscard]] bool ready(const Task& task) const {
    return micro_batches_[task.micro_batch].done >= position(task);
  }

  void await_input(Stage& stage, const Task& task) {
    const Path& arrival = micro_batches_[task.micro_batch].ready;
    if (task.kind == TaskKind::weights || arrival.time <= stage.line().now()) return;
    stage.line().idle_until(arrival.time);
    stage.path = arrival;
  }

  void execute(std::size_t index, const Task& task) {
    Stage& stage = stages_[index];
    const Seconds start = stage.line().now();
    stage.run(task);
    stage.path.even += mean_[task.kind];
    if (task.kind == TaskKind::backward && task.makes_weight_gradients)
      stage.path.even += mean_[TaskKind::weights];
    stage.catch_up();
    if (trace_ != nullptr) show(index, "compute", describe(task), start, stage.line().now());
  }

  void hand_on(Stage& stage, const Task& task) {
    if (task.kind == TaskKind::weights) return;
    MicroBatch& batch = micro_batches_[task.micro_batch];
    batch.ready = stage.path;
    ++batch.done;
    if (batch.done == chunks_ && task.micro_batch == 0) end_.first = stage.path;
    if (batch.done != chunks_ && batch.done != 2 * chunks_) send(stage, task, batch.ready);
  }

  /// A send arrives at the speed that it has when it starts.
  void send(Stage& stage, const Task& task, Path& arrival) {
    const std::size_t cut = task.kind == TaskKind::forward ? task.chunk : task.chunk - 1;
    const Folded& own = work_.blocks[work_.stages.chunks[cut].back().kind].send;
    if (!own.work.positive()) return;
    Timeline& line = stage.line();
    const Timeline::Ticket ticket = line.start(send_stream, own.work, own.demand,
                                               static_cast<std::uint32_t>(StageRun::Label::send));
    if (work_.overlap.pipeline) {
      const Seconds under_way = line.forecast(send_stream) - line.now();
      arrival.time += under_way;
      arrival.sends += under_way;
    } else {
      stage.path.sends += line.wait(ticket);
      arrival = stage.catch_up();
    }
  }

  void show(std::size_t stage, const char* track, const std::string& label, Seconds start,
            Seconds finish) {
    if (finish > start)
      trace_->add({stage_title(static_cast<Count>(stage)), track, label, start, finish - start});
  }

  void show_transfers(std::size_t index) {
    stages_[index].line().idle_until(end_.last.time);
    constexpr auto labels = std::array{"gather", "reduce", "send"};
    for (const Timeline::Span& span : logs_[index]) {
      show(index, span.stream == send_stream ? "send" : "data parallel", labels[span.label],
           span.start, span.finish);
    }
  }

  [[nodiscard]] std::string stall_report() const {
    std::string report = "the pipeline stalls:";
    for (std::size_t index = 0; index < stages_.size(); ++index) {
      if (stages_[index].next == orders_[index].size()) continue;
      const Task& task = orders_[index][stages_[index].next];
      const std::size_t reached = micro_batches_[task.micro_batch].done;
      const bool forward = reached < chunks_;
      const Task awaited{static_cast<std::uint32_t>(forward ? reached : 2 * chunks_ - 1 - reached),
                         task.micro_batch, forward ? TaskKind::forward : TaskKind::backward};
      report +=
          fmt::format("\n  stage {}: {} waits on {}", index, describe(task), describe(awaited));
    }
    return report;
  }

  const PipelineWork& work_;
  const std::vector<TaskOrder>& orders_;
  Trace* trace_;
  std::size_t chunks_;
  EnumMap<TaskKind, Seconds> mean_;
  std::vector<std::vector<Timeline::Span>> logs_;
  std::vector<Stage> stages_;
  std::vector<MicroBatch> micro_batches_;
  PipelineEnd end_;
};

/// The most compute that a stage has for one micro-batch.
Seconds busiest_stage(const PipelineWork& work) {
  Seconds most;
  for (Count stage = 0; stage < work.plan.pp; ++stage) {
    Seconds own;
    for (const std::size_t chunk : chunks_on(work.plan, stage)) {
      for (const BlockRun& run : work.stages.chunks[chunk]) {
        for (const Folded& task : work.blocks[run.kind].tasks.values)
          own += task.work * real(run.count);
      }
    }
    most = std::max(most, own);
  }
  return work.plan.schedule == Schedule::dual_pipe ? most / 2 : most;
}

template <class OrderOf>
PipelineEnd run_all(const PipelineWork& work, Count micro_batches, Trace* trace,
                    const OrderOf& order_of) {
  constexpr double most_tasks = 2e7;
  if (real(micro_batches) * real(work.plan.pp * work.plan.vpp) > most_tasks) {
    throw InputError(
        "plan.pp",
        "the pipeline has too many tasks to simulate; use fewer chunks or micro-batches");
  }
  std::vector<TaskOrder> orders;
  orders.reserve(static_cast<std::size_t>(work.plan.pp));
  for (Count stage = 0; stage < work.plan.pp; ++stage) orders.push_back(order_of(stage));
  return run_orders(work, orders, micro_batches, trace);
}

}  // namespace

// The critical path may change its course between two lengths, and no part of it can shrink.
Path Path::extended(const Path& earlier, double more) const {
  const Seconds growth = time - earlier.time;
  const Seconds data_growth = std::clamp(data - earlier.data, Seconds{}, growth);
  const Seconds send_growth = std::clamp(sends - earlier.sends, Seconds{}, growth - data_growth);
  return {time + growth * more, sends + send_growth * more, data + data_growth * more,
          even + (even - earlier.even) * more};
}

std::string stage_title(Count stage) { return fmt::format("stage {}", stage); }

PipelineEnd run_orders(const PipelineWork& work, const std::vector<TaskOrder>& orders,
                       Count micro_batches, Trace* trace) {
  return PipelineRun(work, orders, micro_batches, trace).run();
}

// Once the pipeline is full, every further round adds the same time. Until the busiest stage has
// used up its head start, a round adds less than that stage's work.
Path run_training(const PipelineWork& work, Count micro_batches, Trace* trace) {
  const auto run = [&](Count count, Trace* own) {
    const auto order_of = [&](Count stage) { return training_order(work.plan, count, stage); };
    return run_all(work, count, own, order_of).last;
  };
  const Count stages = work.plan.pp;
  constexpr Count most_rounds = 128;
  for (Count rounds = 2; trace == nullptr; rounds *= 4) {
    const Count shorter = rounds * stages + micro_batches % stages;
    const Count longer = shorter + stages;
    if (micro_batches <= shorter + longer) break;
    const Path earlier = run(shorter, nullptr);
    const Path later = run(longer, nullptr);
    constexpr double settled = 1 - 1e-6;
    if (later.time - earlier.time >= busiest_stage(work) * real(stages) * settled ||
        rounds == most_rounds)
      return later.extended(earlier, real(micro_batches - longer) / real(stages));
  }
  return run(micro_batches, trace);
}

PipelineEnd run_forward(const PipelineWork& work, Count micro_batches, Trace* trace) {
  return run_all(work, micro_batches, trace,
                 [&](Count stage) { return forward_order(micro_batches, stage); });
}

}  // namespace ridgesim
