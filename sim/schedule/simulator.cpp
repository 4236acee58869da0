#include "schedule/simulator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/range/iterator_range.hpp>

namespace ridgesim {
namespace {

Precision settle_types(const Chip& chip, const Model& model, const Job& job) {
  const bool training = job.kind == JobKind::train;
  const DType half = half_type(chip);
  const std::optional<DType> checkpoint = training ? std::nullopt : model.weight_dtype;
  const bool fp8_checkpoint =
      !job.weight_dtype && checkpoint == DType::fp8 && peak_flops(chip, DType::fp8).positive();

  Precision p;
  p.compute = job.dtype.value_or(fp8_checkpoint ? DType::fp8 : half);
  require_dtype(chip, p.compute, "job.dtype");
  p.activations = bits(p.compute) < 16 ? half : p.compute;
  require_dtype(chip, p.activations, "job.dtype");
  const DType plain = training ? p.activations : p.compute;
  p.expert_weights = job.weight_dtype.value_or(checkpoint.value_or(plain));
  p.weights = job.weight_dtype || !model.only_experts_quantised ? p.expert_weights : plain;
  p.head = job.head_dtype.value_or(training || (checkpoint && !job.weight_dtype) ? p.activations
                                                                                 : p.weights);
  p.kv = job.kv_dtype.value_or(p.activations);
  return p;
}

/// When an operator runs, and the collective that set that time, if one did.
struct Slot {
  Seconds start;
  Seconds finish;
  Seconds duration;
  const Operator* collective = nullptr;
  Bound bound = Bound::network;
};

}  // namespace

Simulator::Simulator(const Machine& machine, const Workload& workload, Fidelity fidelity)
    : machine_(&machine),
      model_(&workload.model),
      job_(workload.job),
      precision_(settle_types(machine.chip, workload.model, workload.job)),
      context_{machine.chip, machine.software, true},
      kernels_(context_, fidelity),
      collectives_(machine, fidelity) {
  constexpr Count usual_batch = 512;
  constexpr Count usual_clients = 64;
  if (job_.kind == JobKind::serve) {
    if (job_.serving.load_kind() == LoadKind::offline && !job_.serving.requests)
      job_.serving.requests = job_.batch;
    job_.batch = job_.batch.value_or(usual_clients);
  }
  job_.batch = job_.batch.value_or(
      job_.kind == JobKind::train ? ceil_div(usual_batch, machine.chips) * machine.chips : 1);
  job_.dropout = job_.dropout.value_or(machine.software.dropout);
  if (model_->architecture == Architecture::encoder) job_.output_len = 1;
}

Sharding Simulator::sharding(const Plan& plan) const {
  const Software& software = machine_->software;
  return {*model_,
          job_,
          plan,
          precision_,
          groups_of(plan),
          software.fusion,
          software.overlap,
          software.gradient_dtype,
          software.kernels.extra_weight_bits};
}

Count Simulator::planned_chips() const {
  const Count apart = job_.kind == JobKind::serve ? job_.serving.prefill.chips : 0;
  if (apart >= machine_->chips)
    throw InputError(
        "job.prefill.chips",
        fmt::format("{} of the {} chips leaves none to decode; lower it or raise chips", apart,
                    machine_->chips));
  return machine_->chips - apart;
}

Bytes Simulator::reserved() const {
  return std::min(machine_->software.reserved, memory_capacity(machine_->chip) / 20);
}

CollectiveTime Simulator::collective(std::string_view name, const Collective& collective,
                                     const Occasion& occasion) {
  if (collective.group.ranks() == 1 || !collective.size.positive()) return {};
  const CollectiveTime timed = collectives_(collective);
  if (occasion.observer.ops != nullptr) {
    record(*occasion.observer.ops,
           {std::string(name),
            occasion.phase,
            occasion.count,
            {},
            collective.size,
            timed.time * machine_->chip.clock,
            timed.time,
            timed.bound(),
            machine_->network[timed.limiting_tier].name + ", " + std::string(timed.algorithm),
            true});
  }
  return timed;
}

Seconds Simulator::charge_kernel(Cost& cost, const Operator& op, Seconds gap,
                                 const Occasion& occasion) {
  const KernelTime& timed = kernels_(std::get<Kernel>(op.work));
  const Seconds duration = timed.time + gap;
  const double own = 1 - op.imbalance;
  cost.charge(Cause::imbalance, Bound::latency, duration * op.imbalance);
  cost.bounds[bound_of(timed.limit())] += duration * own;
  cost.energy.add(timed.energy, own);
  cost.vector_flops += timed.mapping.vector_flops * own;
  (std::holds_alternative<VectorOp>(std::get<Kernel>(op.work)) ? cost.vector_time
                                                               : cost.product_time) +=
      duration * own;
  cost.needed += op.needed;
  cost.unmasked += op.unmasked;
  if (op.charge) {
    cost.causes[*op.charge] += duration * own;
  } else {
    cost.causes.add(timed.causes, own);
    cost.causes[Cause::launch] += gap * own;
    // The kernel counted all of its FLOPs at its own type's peak. Only the needed ones stay on the
    // `dense` rung, at the peak of the job's type.
    const Seconds all = timed.causes[Cause::dense] * own;
    const Seconds needed =
        op.needed.positive() ? timed.causes[Cause::dense] * (op.needed / timed.flops) : Seconds{};
    const Seconds ideal = op.needed / peak_flops(machine_->chip, precision_.compute);
    cost.causes[Cause::dense] += ideal - all;
    cost.causes[Cause::precision] += needed - ideal;
    cost.causes[Cause::quantisation] += all - needed;
  }
  if (occasion.observer.ops != nullptr) {
    const bool throttled =
        timed.clock < machine_->chip.clock && bound_of(timed.limit()) == Bound::compute;
    record(*occasion.observer.ops,
           {std::string(op.name) + std::string(op.suffix), occasion.phase, occasion.count,
            timed.flops, timed.bytes, duration * timed.clock, duration, bound_of(timed.limit()),
            std::string(name(timed.limit())) + (throttled ? ", power" : "")});
  }
  return duration;
}

// Each stream's order is fixed, so one pass in topological order schedules the graph. Whenever the
// compute stream waits, the collective that it waits for is charged.
Cost Simulator::run(const OperatorGraph& graph, bool captured, const Occasion& occasion) {
  const Software& software = machine_->software;
  const Seconds gap = launch_gap(software, captured ? Timer::graph : Timer::stream);
  Cost cost;
  boost::container::small_vector<Slot, 48> slots;
  Slot compute;
  Slot network;
  Seconds host;
  TimeByCause hidden;
  Bytes moved;
  const auto wait_for = [&](const Slot& cause, Seconds time) {
    if (cause.collective == nullptr || !time.positive()) return;
    const Cause charge = cause.collective->charge.value_or(Cause::tensor_parallel);
    cost.charge(charge, cause.bound, time);
    hidden[charge] -= time;
  };

  for (const auto node : boost::make_iterator_range(boost::vertices(graph))) {
    const Operator& op = graph[node];
    const auto* transfer = std::get_if<Collective>(&op.work);
    Slot& stream = transfer != nullptr ? network : compute;
    Slot slot;
    if (transfer != nullptr) {
      const CollectiveTime timed = collective(op.name, *transfer, occasion);
      slot = {{}, {}, timed.time + gap, &op, timed.bound()};
      cost.send(timed.traffic);
      hidden[op.charge.value_or(Cause::tensor_parallel)] += slot.duration;
      moved += transfer->size;
      host += software.launch.dispatch;
    } else {
      slot.duration = charge_kernel(cost, op, gap, occasion);
      host += dispatch_time(context_, std::get<Kernel>(op.work));
    }
    slot.start = stream.finish;
    slot.finish = slot.start + slot.duration;
    const Slot* blocker = nullptr;
    for (const auto edge : boost::make_iterator_range(boost::out_edges(node, graph))) {
      const Slot& before = slots[boost::target(edge, graph)];
      const double piece = 1 / graph[edge].chunks;
      slot.start = std::max(slot.start, before.finish - before.duration * (1 - piece));
      const Seconds finish =
          std::max(slot.start + slot.duration, before.finish + slot.duration * piece);
      if (finish > slot.finish) blocker = &before;
      slot.finish = std::max(slot.finish, finish);
    }
    if (transfer == nullptr && blocker != nullptr)
      wait_for(*blocker, slot.finish - slot.duration - compute.finish);
    stream = slots.emplace_back(slot);
    if (occasion.observer.trace != nullptr) {
      occasion.observer.trace->add({occasion.title, transfer != nullptr ? "network" : "compute",
                                    std::string(op.name) + std::string(op.suffix), slot.start,
                                    slot.finish - slot.start});
    }
  }
  wait_for(network, network.finish - compute.finish);

  // A hidden collective still takes cores, and memory bandwidth from kernels that wait on memory.
  if (const Seconds overlapped_time = hidden.sum(); overlapped_time > compute.finish * 1e-9) {
    const double memory_share = cost.bounds[Bound::memory] / cost.time();
    const Seconds copying = std::min(overlapped_time, 2 * moved / memory_bandwidth(machine_->chip));
    const double slowdown =
        software.overlap.core_share + memory_share * (copying / overlapped_time);
    cost.causes.add(hidden, slowdown);
    cost.bounds[Bound::network] += overlapped_time * slowdown;
  }
  // The host runs ahead of the device, so shows only when it is the slower.
  if (!captured)
    cost.charge(Cause::launch, Bound::latency, std::max(Seconds{}, host - cost.time()));
  return cost;
}

}  // namespace ridgesim
