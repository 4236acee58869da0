#pragma once

#include <utility>

#include "execute/pipeline_work.hpp"

namespace ridgesim {

/// One stage's timeline. It runs tasks, and starts the data-parallel collectives that go with their
/// layers.
class StageRun {
 public:
  /// The labels of its transfers in the log.
  enum class Label : std::uint8_t { gather, reduce, send };

  /// Starts the gathers that need not wait for any task.
  StageRun(const PipelineWork& work, const TaskOrder& order, std::vector<Timeline::Span>* log);

  Timeline& line() { return line_; }
  void run(const Task& task);
  /// Waits for the last reductions.
  void finish();
  /// The time that data-parallel collectives have cost since this was last asked.
  Seconds take_data_time() { return std::exchange(waited_, {}) + line_.take_slowdown(data_stream); }

 private:
  /// A layer of a task, counted in the order in which the task visits its runs.
  struct Cursor {
    std::size_t task = 0;
    std::size_t run = 0;
    Count layer = 0;
  };

  [[nodiscard]] bool gathers(const Task& task) const;
  [[nodiscard]] bool gathers(const Task& task, const BlockWork& block) const;
  [[nodiscard]] bool reduces(const Task& task) const;
  [[nodiscard]] const BlockRun& run_of(const Task& task, std::size_t index) const;
  /// Starts the next gather that the stage will need. Returns whether there was one.
  bool prefetch();
  void start(const Folded& transfer, Label label, double times = 1);
  void compute(const Task& task, const BlockWork& block, double layers);
  void reduce(const Task& task, const BlockWork& block, double layers);
  void run_overlapped(const Task& task);
  void run_in_turn(const Task& task);

  const PipelineWork& work_;
  const TaskOrder& order_;
  Count zero_;
  Timeline line_;
  Cursor next_gather_;
  Timeline::Ticket gathered_{};  ///< Of the gather that the next layer needs.
  Seconds waited_;
  /// Without overlap, whole weights and whole gradients travel between one step and the next.
  std::vector<std::tuple<const Folded*, Label, double>> between_steps_;
};

}  // namespace ridgesim
