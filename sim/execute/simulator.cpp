#include "execute/simulator.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ridgesim {
namespace {

Precision settle_types(const Chip& chip, const Model& model, const Job& job) {
  const Precision precision = settle_precision(model, job, offered_types(chip));
  require_dtype(chip, precision.compute, "job.dtype");
  require_dtype(chip, precision.activations, "job.dtype");
  return precision;
}

/// An imported graph runs its example on each replica. The replicas are those that the plan leaves
/// in training, and those that it asks for in inference.
Count usual_batch(const Machine& machine, const Workload& workload) {
  const OpenPlan& plan = workload.plan;
  const Job& job = workload.job;
  if (workload.graph.imported()) {
    const Count left =
        std::max<Count>(1, machine.chips / (plan.tp.value_or(1) * plan.pp.value_or(1)));
    return workload.graph.batch * plan.dp.value_or(job.trains() ? left : 1);
  }
  constexpr Count sequences = 512;
  constexpr Count clients = 64;
  if (job.serves()) return clients;
  return job.trains() ? ceil_div(sequences, machine.chips) * machine.chips : 1;
}

Job settle_job(const Machine& machine, const Workload& workload) {
  Job job = with_media(workload.job, workload.model);
  if (job.serves() && job.serving.load_kind() == LoadKind::offline && !job.serving.requests)
    job.serving.requests = job.batch;
  job.batch = workload.graph.listed() ? 1 : job.batch.value_or(usual_batch(machine, workload));
  constexpr Count static_pass_tokens = 8192;
  if (job.max_batch_tokens == 0)
    job.max_batch_tokens = job.serves() ? serving_limits(machine).pass_tokens : static_pass_tokens;
  if (job.serves() && job.serving.max_sequences == 0)
    job.serving.max_sequences = serving_limits(machine).max_sequences;
  job.dropout = job.dropout.value_or(machine.software.dropout);
  if (!workload.model.generates()) job.output_len = 1;
  return job;
}

}  // namespace

OfferedTypes offered_types(const Chip& chip) {
  OfferedTypes offered{half_type(chip)};
  for (const DType type : all<DType>()) offered.computes[type] = peak_flops(chip, type).positive();
  return offered;
}

Machine with_hardware(Machine machine, const PoolHardware& hardware) {
  machine.chip = hardware.chip;
  if (!hardware.network.empty()) machine.network = hardware.network;
  machine.facility.purchase_usd = machine.facility.rent_usd_per_hour = 0;
  return machine;
}

struct Simulator::OtherPool {
  Machine machine;
  Workload workload;
  std::optional<Simulator> simulator = std::nullopt;
};

Simulator::~Simulator() = default;

Simulator::Simulator(const Machine& machine, const Workload& workload, Fidelity fidelity,
                     std::shared_ptr<KernelTimer> kernels)
    : described_(&machine),
      devices_(devices_in(machine.chip) > 1 ? std::make_unique<Machine>(as_devices(machine))
                                            : nullptr),
      machine_(devices_ ? devices_.get() : &machine),
      workload_(&workload),
      fidelity_(fidelity),
      job_(settle_job(*machine_, workload)),
      precision_(settle_types(machine.chip, workload.model, workload.job)),
      stores_(*machine_, workload.places, workload.job.trains()),
      kernels_(kernels
                   ? std::move(kernels)
                   : std::make_shared<KernelTimer>(machine_->chip, machine_->software, fidelity)) {
  job_.serving.prefill.chips *= devices_in(machine.chip);
  job_.serving.experts.chips *= devices_in(machine.chip);
  for (const GraphOperator& op : workload.graph.operators) {
    if (op.dtype) require_dtype(machine.chip, *op.dtype, "graph.operators." + op.name + ".dtype");
  }
  const Software& software = machine.software;
  compiler_ = Compiler::shared(workload, {graph_options(workload, job_, precision_, machine_->chips,
                                                        offered_types(machine.chip)),
                                          fusion_on(machine), gradient_dtype(),
                                          software.kernels.extra_weight_bits, software.selective});
}

Simulator& Simulator::of_pool(PoolRole role) {
  const ServingJob& serving = job_.serving;
  const auto& hardware =
      role == PoolRole::prefill ? serving.prefill.hardware : serving.experts.hardware;
  if (role == PoolRole::decode || !job_.serves() || !hardware) return *this;
  if (other_pools_[role]) return *other_pools_[role]->simulator;
  const std::string key = fmt::format("job.{}.chip", name(role));
  if (devices_in(hardware->chip) != devices_in(described_->chip))
    throw InputError(key,
                     "is another number of devices than the machine's chip, which is not "
                     "modelled; give both the same chip.die_link.devices");
  auto pool = std::make_unique<OtherPool>();
  pool->machine = with_hardware(*described_, *hardware);
  pool->workload = *workload_;
  Job& job = pool->workload.job;
  job.max_batch_tokens = job_.max_batch_tokens;
  job.serving.max_sequences = serving.max_sequences;
  job.serving.prefill.hardware = job.serving.experts.hardware = std::nullopt;
  try {
    pool->simulator.emplace(pool->machine, pool->workload, fidelity_);
  } catch (const InputError& error) {
    throw InputError(key, error.what());
  }
  other_pools_[role] = std::move(pool);
  return *other_pools_[role]->simulator;
}

DType Simulator::gradient_dtype() const {
  const DType usual = machine().software.gradient_dtype;
  return bits(precision_.activations) > bits(usual) ? precision_.activations : usual;
}

double Simulator::sample_tokens() const {
  const CustomGraph& graph = workload_->graph;
  return graph.given() ? graph.tokens / real(graph.imported() ? graph.batch : 1)
                       : real(job_.seq_len);
}

Count Simulator::planned_chips() const {
  const Count prefill = std::max<Count>(0, job_.serving.prefill.chips);
  const Count apart = job_.serves() ? prefill + job_.serving.experts.chips : 0;
  if (apart >= machine_->chips)
    throw InputError(
        prefill > 0 ? "job.prefill.chips" : "job.experts.chips",
        fmt::format("{} of the {} chips leaves none to decode; lower it or raise chips", apart,
                    machine_->chips));
  return machine_->chips - apart;
}

std::size_t Simulator::Hash::operator()(const Collective& c) const {
  const Group& group = c.group;
  return std::hash<double>{}(c.size.value + 0.11 * static_cast<double>(c.op) +
                             1.0009e-3 * real(group.ranks()) + 1.3e-5 * real(group.inner.stride));
}

const TimedTransfer& Simulator::time(const Collective& collective) {
  static const TimedTransfer nothing;
  if (collective.group.ranks() == 1 || !collective.size.positive()) return nothing;
  if (const auto known = transfers_.find(collective); known != transfers_.end())
    return known->second;

  TimedTransfer timed{time_collective(*machine_, collective, fidelity_)};
  std::ranges::copy(timed.links, timed.busy.begin());
  // It reads what it sends and writes what it receives.
  timed.busy[memory_resource] = 2 * collective.size / memory_bandwidth(machine_->chip);
  timed.energy[EnergyPart::dram] = 2 * collective.size * machine_->chip.memory.energy;
  for (std::size_t tier = 0; tier < machine_->network.size(); ++tier)
    timed.energy[EnergyPart::links] +=
        timed.traffic[tier] * link_of(machine_->network, tier).energy;
  timed.demand = Demand::of(timed.busy, timed.time, machine_->software.overlap.core_share);
  return transfers_.emplace(collective, timed).first->second;
}

const TimedTransfer& Simulator::transfer(std::string_view name, const Collective& collective,
                                         const Occasion& occasion) {
  const TimedTransfer& timed = time(collective);
  if (occasion.observer.ops != nullptr && timed.time.positive()) {
    occasion.observer.ops->record(
        {.name = std::string(name),
         .phase = occasion.phase,
         .count = occasion.count,
         .bytes = collective.size,
         .cycles = timed.time * machine_->chip.clock,
         .time = timed.time,
         .bound = timed.bound(),
         .limit = machine_->network[timed.limiting_tier].name + ", " + std::string(timed.algorithm),
         .collective = true});
  }
  return timed;
}

}  // namespace ridgesim
