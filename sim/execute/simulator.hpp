#pragma once

#include <memory>
#include <unordered_map>

#include "compile/compiler.hpp"
#include "execute/cost.hpp"
#include "execute/observer.hpp"
#include "execute/stores.hpp"
#include "kernel/kernel_timer.hpp"
#include "workload/workload.hpp"

namespace ridgesim {

/// A collective when it has the network to itself.
struct TimedTransfer : CollectiveTime {
  ResourceTime busy{};
  Demand demand;
  DynamicEnergy energy;

  /// Adds all but its time, which depends on what hides it.
  void add_to(Cost& cost, double times = 1) const {
    cost.send(traffic, times);
    cost.occupy(busy, times);
    cost.energy.add(energy, times);
  }
};

OfferedTypes offered_types(const Chip& chip);

/// The machine as it is around the chips of one pool. Prices that were given are the machine's own
/// chip's, so this one's are derived.
Machine with_hardware(Machine machine, const PoolHardware& hardware);

/// One job on one machine: its settled types, its compiler, and the memoised timers that every plan
/// shares. The machine and the workload must outlive it.
class Simulator {
 public:
  /// Throws InputError if the chip lacks the job's type. It can go on with the `kernels` of another
  /// simulator of this thread, which had the same chip, software and fidelity.
  Simulator(const Machine& machine, const Workload& workload, Fidelity fidelity,
            std::shared_ptr<KernelTimer> kernels = nullptr);
  ~Simulator();
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  /// The simulator of a serving pool: this one, unless the pool has a chip of its own.
  Simulator& of_pool(PoolRole role);
  [[nodiscard]] const std::shared_ptr<KernelTimer>& kernels() const { return kernels_; }

  /// As programs see it: where each die is a device, it is a chip of this machine.
  [[nodiscard]] const Machine& machine() const { return *machine_; }
  [[nodiscard]] const Chip& chip_as_built() const { return kernels_->chip(); }
  [[nodiscard]] const Stores& stores() const { return stores_; }
  [[nodiscard]] const Workload& workload() const { return *workload_; }
  [[nodiscard]] const Model& model() const { return workload_->model; }
  [[nodiscard]] const Outline& outline() const { return compiler_->outline(); }
  /// With nothing left open.
  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] Count batch() const { return job_.batch.value_or(1); }
  /// The tokens of one sequence of training, or of one sample of an imported graph.
  [[nodiscard]] double sample_tokens() const;
  /// Those that the workload's plan covers: all but the pools for prefill and for experts.
  [[nodiscard]] Count planned_chips() const;
  [[nodiscard]] const Precision& precision() const { return precision_; }
  /// The stack's type for gradients, unless the job computes in a wider one.
  [[nodiscard]] DType gradient_dtype() const;

  Program compile(const Plan& plan) { return compiler_->compile(plan, machine_->software.overlap); }
  Program compile(const Plan& plan, const Overlap& overlap) {
    return compiler_->compile(plan, overlap);
  }
  std::shared_ptr<const Stages> stages(const Plan& plan) { return compiler_->stages(plan); }

  /// The references stay valid as long as the simulator.
  const KernelTime& time(const Kernel& kernel, const Residence& residence = {}) {
    return (*kernels_)(kernel, residence);
  }
  const TimedTransfer& time(const Collective& collective);
  [[nodiscard]] Seconds dispatch(const Kernel& kernel) const {
    return dispatch_time({machine_->chip, machine_->software}, kernel);
  }

  /// Times a collective, and tells the observer of it.
  const TimedTransfer& transfer(std::string_view name, const Collective& collective,
                                const Occasion& occasion);

 private:
  struct Hash {
    std::size_t operator()(const Collective& collective) const;
  };

  struct OtherPool;

  const Machine* described_;
  std::unique_ptr<const Machine> devices_;
  const Machine* machine_;
  const Workload* workload_;
  Fidelity fidelity_;
  Job job_;
  Precision precision_;
  std::shared_ptr<Compiler> compiler_;
  Stores stores_;
  std::shared_ptr<KernelTimer> kernels_;
  EnumMap<PoolRole, std::unique_ptr<OtherPool>> other_pools_;
  std::unordered_map<Collective, TimedTransfer, Hash> transfers_;
};

}  // namespace ridgesim
