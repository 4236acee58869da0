#pragma once

#include <string>

#include "base/trace.hpp"
#include "kernel/kernel_timer.hpp"
#include "schedule/cost.hpp"
#include "workload/footprint.hpp"
#include "workload/workload.hpp"

namespace ridgesim {

/// Where a simulation writes what it does, besides its cost. Either may be absent.
struct Observer {
  std::vector<OpCost>* ops = nullptr;
  Trace* trace = nullptr;
};

/// Labels the operators of one graph for an observer.
struct Occasion {
  Observer observer;
  Phase phase = Phase::forward;
  double count = 0;        ///< Times that the mean chip runs the graph.
  std::string title = {};  ///< Of its group in the trace.
};

/// One job on one machine: its settled types, and the memoised timers that every plan shares.
class Simulator {
 public:
  /// Throws InputError if the chip lacks the job's type.
  Simulator(const Machine& machine, const Workload& workload, Fidelity fidelity);

  [[nodiscard]] const Machine& machine() const { return *machine_; }
  [[nodiscard]] const Model& model() const { return *model_; }
  /// With nothing left open.
  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] Count batch() const { return job_.batch.value_or(1); }
  /// Those that the workload's plan covers: all but a prefill pool.
  [[nodiscard]] Count planned_chips() const;
  [[nodiscard]] const Precision& precision() const { return precision_; }
  [[nodiscard]] Sharding sharding(const Plan& plan) const;
  /// Held by the runtime on each chip.
  [[nodiscard]] Bytes reserved() const;

  /// Schedules a graph on the compute and network streams.
  Cost run(const OperatorGraph& graph, bool captured, const Occasion& occasion = {});
  /// Times a collective that the caller schedules.
  CollectiveTime collective(std::string_view name, const Collective& collective,
                            const Occasion& occasion = {});

 private:
  Seconds charge_kernel(Cost& cost, const Operator& op, Seconds gap, const Occasion& occasion);

  const Machine* machine_;
  const Model* model_;
  Job job_;
  Precision precision_;
  KernelContext context_;
  KernelTimer kernels_;
  CollectiveTimer collectives_;
};

}  // namespace ridgesim
