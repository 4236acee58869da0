#include "planning/evaluator.hpp"

#include <map>
#include <utility>

#include "execute/batch.hpp"
#include "execute/step_memory.hpp"
#include "planning/deployment.hpp"

namespace ridgesim {
namespace {

Evaluator::Need need_of(const Simulator& simulator, const Footprint& footprint,
                        const Allotment& allotment) {
  return {allotment.needed(footprint, memory_capacity(simulator.machine().chip)),
          allotment.last_resort};
}

class StepEvaluator : public Evaluator {
 public:
  explicit StepEvaluator(Simulator& simulator) : simulator_(simulator) {}

  Seconds lower_bound(const Plan& plan) override {
    return step_lower_bound(simulator_, plan, *simulator_.stages(plan), blocks(plan));
  }
  Need need(const Plan& plan, Bytes enough) override {
    housed_ = step_memory(simulator_, simulator_.compile(plan), blocks(plan), enough);
    last_housed_ = &plan;
    return need_of(simulator_, housed_.footprint, housed_.allotment);
  }
  Seconds score(const Plan& plan, Seconds /*to_beat*/) override {
    if (std::exchange(last_housed_, nullptr) != &plan)
      housed_ = step_memory(simulator_, simulator_.compile(plan), blocks(plan));
    const Program program = simulator_.compile(plan);
    const Allotment& allotment = housed_.allotment;
    if (allotment.parts.empty()) return simulate_step(simulator_, program, blocks(plan)).time();
    const TimedBlocks moved = time_blocks(simulator_, program, blocks(plan), allotment);
    return simulate_step(simulator_, program, moved, allotment).time();
  }

 private:
  const TimedBlocks& blocks(const Plan& p) {
    // The number of stages matters only where it moves other groups apart.
    const std::vector<RankAxis>& order = p.order.value();
    const bool moves_groups =
        p.ep * p.expert_tp > 1 || order[0] != RankAxis::tp || order[1] != RankAxis::cp;
    const Count kind_of_schedule =
        holds_weights_back(p.schedule) ? static_cast<Count>(p.schedule) : 0;
    auto [entry, added] = blocks_.try_emplace(
        {p.tp, p.cp, p.ep, p.expert_tp, p.micro_batch, moves_groups ? p.pp : 1,
         static_cast<Count>(p.recompute), Count{p.sequence_parallel}, kind_of_schedule,
         Count{overlap_under(p, simulator_.machine().software.overlap, true).expert}});
    if (added) {
      const Program program = simulator_.compile(p);
      entry->second = time_blocks(simulator_, program, size_blocks(simulator_, program));
    }
    return entry->second;
  }

  Simulator& simulator_;
  std::map<std::array<Count, 10>, TimedBlocks> blocks_;  ///< With everything in the main store.
  /// A plan is scored just after its need is found.
  const Plan* last_housed_ = nullptr;
  HousedMemory housed_;
};

class BatchEvaluator : public Evaluator {
 public:
  explicit BatchEvaluator(Simulator& simulator) : simulator_(simulator) {}

  Need need(const Plan& plan, Bytes /*enough*/) override {
    const HousedMemory housed = batch_memory(simulator_, simulator_.compile(plan));
    return need_of(simulator_, housed.footprint, housed.allotment);
  }
  Seconds score(const Plan& plan, Seconds /*to_beat*/) override {
    const Program program = simulator_.compile(plan);
    const BatchCost cost =
        simulate_batch(simulator_, program, batch_memory(simulator_, program).allotment);
    return cost.prefill.time() + cost.decode.time();
  }

 private:
  Simulator& simulator_;
};

class ServerEvaluator : public Evaluator {
 public:
  explicit ServerEvaluator(Simulator& simulator)
      : simulator_(simulator),
        requests_(simulator.job()),
        prefill_plan_(prefill_plan_for(simulator, requests_)) {}

  /// The widest tensor groups are likeliest to win, and so to cut the others short.
  [[nodiscard]] std::pair<Count, Count> turn(const Plan& plan) const override {
    return {plan.pp, -plan.tp};
  }
  Need need(const Plan& plan, Bytes /*enough*/) override {
    const Deployment deployment(simulator_, requests_, plan, prefill_plan_);
    const ChipMemory fullest = deployment.fullest_chip();
    Need need = need_of(simulator_, fullest.used, deployment.fleet().pool->cache.allotment);
    // Plans are judged against the machine's own chip, and another pool's may have more or less
    // room.
    need.memory *= memory_capacity(simulator_.machine().chip) / fullest.capacity;
    return need;
  }
  Seconds score(const Plan& plan, Seconds to_beat) override {
    return Deployment(simulator_, requests_, plan, prefill_plan_).score(to_beat);
  }

 private:
  Simulator& simulator_;
  RequestSource requests_;
  std::optional<Plan> prefill_plan_;
};

}  // namespace

std::unique_ptr<Evaluator> Evaluator::of(Simulator& simulator) {
  if (simulator.job().trains()) return std::make_unique<StepEvaluator>(simulator);
  if (simulator.job().serves()) return std::make_unique<ServerEvaluator>(simulator);
  return std::make_unique<BatchEvaluator>(simulator);
}

}  // namespace ridgesim
