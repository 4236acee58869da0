#include "schedule/training.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "schedule/pipeline.hpp"

namespace ridgesim {
namespace {

bool captured(const Simulator& simulator) {
  return simulator.machine().software.launch.capture == GraphCapture::all;
}

std::vector<BlockTimes> compute_times(const TimedBlocks& timed) {
  std::vector<BlockTimes> times(timed.costs.size());
  for (std::size_t kind = 0; kind < times.size(); ++kind) {
    for (const TaskKind task : all<TaskKind>())
      times[kind].compute[task] = timed.costs[kind][task].time();
  }
  return times;
}

class Step {
 public:
  Step(Simulator& simulator, const Plan& plan, const BlockLayout& layout, const TimedBlocks& timed,
       Observer observer)
      : simulator_(simulator),
        software_(simulator.machine().software),
        plan_(plan),
        groups_(groups_of(plan)),
        layout_(layout),
        timed_(timed),
        observer_(observer),
        micro_batches_(micro_batch_count(simulator, plan)),
        times_(compute_times(timed)) {}

  Cost simulate() {
    for (std::size_t kind = 0; kind < times_.size(); ++kind) {
      for (const TaskKind task : all<TaskKind>())
        cost_.add(timed_.costs[kind][task], per_chip(kind) * real(micro_batches_));
      time_data_collectives(kind);
    }
    const Seconds work = cost_.time();
    const Seconds send = time_send();
    // A send that does not block still holds cores, on the sender and on the receiver.
    const Seconds stall =
        software_.overlap.pipeline ? send * std::min(1.0, 2 * software_.overlap.core_share) : send;
    const Makespans end =
        run_pipeline({plan_, layout_, times_, software_.overlap.data, send, stall}, micro_batches_,
                     observer_.trace);
    const Seconds even = std::clamp(end.even, work, std::max(work, end.uneven));
    if (plan_.pp > 1) {
      cost_.charge(Cause::bubble, Bound::latency, even - work);
      cost_.charge(Cause::imbalance, Bound::latency, std::max(Seconds{}, end.uneven - even));
    }
    cost_.charge(Cause::pipeline_parallel, Bound::network,
                 end.with_sends - end.uneven + tie_embeddings());
    if (plan_.dp * plan_.cp > 1 || groups_.experts.all.ranks() > 1) {
      cost_.charge(Cause::data_parallel, Bound::network,
                   std::max(Seconds{}, end.with_data - end.with_sends));
    }
    cost_.charge(Cause::imbalance, Bound::latency, end.uneven * straggling());
    optimize();
    cost_.charge(Cause::launch, Bound::latency, software_.host.step);
    return cost_;
  }

 private:
  [[nodiscard]] double per_chip(std::size_t kind) const {
    return layout_.counts[kind] / real(plan_.pp);
  }

  CollectiveTime transfer(std::string_view name, Phase phase, double count,
                          const Collective& collective) {
    const CollectiveTime timed =
        simulator_.collective(name, collective, {{observer_.ops}, phase, count});
    cost_.send(timed.traffic, count);
    return timed;
  }

  void time_data_collectives(std::size_t kind) {
    const Block& block = timed_.blocks[kind];
    BlockTimes& times = times_[kind];
    const double rounds =
        real(plan_.vpp > 1 ? std::max<Count>(1, micro_batches_ / plan_.pp) : micro_batches_);
    const double once = per_chip(kind);
    std::size_t tier = 0;
    const auto add = [&](Seconds& total, std::string_view name, Phase phase, double count,
                         const Collective& collective) {
      const CollectiveTime timed = transfer(name, phase, count, collective);
      total += timed.time;
      tier = std::max(tier, timed.limiting_tier);
    };
    for (const auto& [held, replicas] :
         {std::pair(&block.dense, &groups_.dense), std::pair(&block.experts, &groups_.experts)}) {
      const Bytes gradients = held->trainable * size_of(software_.reduction_dtype);
      if (plan_.zero == 0) {
        add(times.reduce, "dp_all_reduce", Phase::backward, once,
            {CollectiveOp::all_reduce, gradients, replicas->all});
        continue;
      }
      const Bytes weights = plan_.zero == 3
                                ? held->size
                                : held->trainable * size_of(simulator_.precision().activations);
      add(times.gather, "dp_all_gather", Phase::forward, once * (plan_.zero == 3 ? 2 * rounds : 1),
          {CollectiveOp::all_gather, weights, replicas->shards});
      add(times.reduce, "dp_reduce_scatter", Phase::backward, once * (plan_.zero >= 2 ? rounds : 1),
          {CollectiveOp::reduce_scatter, gradients, replicas->shards});
      add(times.reduce_copies, "dp_all_reduce", Phase::backward, once,
          {CollectiveOp::all_reduce, gradients / real(replicas->shards.ranks()), replicas->copies});
    }
    // They take cores from the layer, and share links with the layer's own collectives.
    const Cost& layer = timed_.costs[kind][TaskKind::forward];
    times.interference = software_.overlap.core_share;
    if (layer.traffic[tier].positive()) {
      times.interference +=
          layer.traffic[tier] / chip_bandwidth(simulator_.machine().network, tier) / layer.time();
    }
  }

  Seconds time_send() {
    const double tokens =
        real(plan_.micro_batch) * real(simulator_.job().seq_len) / real(plan_.cp * plan_.tp);
    const Bytes size =
        tokens * real(simulator_.model().hidden) * size_of(simulator_.precision().activations);
    const double count = 2 * real(micro_batches_) * real(plan_.pp * plan_.vpp - 1) / real(plan_.pp);
    return transfer("pp_send", Phase::forward, count,
                    {CollectiveOp::send_recv, size, groups_.pipeline})
        .time;
  }

  /// The first and last stages each hold a tied matrix, and add their gradients.
  Seconds tie_embeddings() {
    if (!simulator_.model().tied_embeddings || plan_.pp == 1) return {};
    const Bytes size = timed_.blocks.front().dense.trainable * size_of(software_.reduction_dtype);
    return transfer("embedding_reduce", Phase::backward, 2 / real(plan_.pp),
                    {CollectiveOp::send_recv, size, groups_.pipeline})
        .time;
  }

  /// The slowest of n replicas is about sqrt(2 ln n) standard deviations behind the mean. In a
  /// large job it is also likely that some chip is ailing.
  [[nodiscard]] double straggling() const {
    const Machine& machine = simulator_.machine();
    const double any_ailing = 1 - std::pow(1 - software_.fail_slow_rate, real(machine.chips - 1));
    return software_.jitter * std::sqrt(2 * std::log(real(plan_.dp))) +
           std::max(any_ailing * software_.fail_slow_loss, 1 / machine.reliability.slow_chip - 1);
  }

  /// Every stage waits for the norm of all gradients, so the one with most to update sets the time.
  void optimize() {
    std::vector<double> updated(static_cast<std::size_t>(plan_.pp));
    const auto shard = [&](const Weights& held, const Replicas& replicas) {
      return held.trainable / (plan_.zero > 0 ? real(replicas.shards.ranks()) : 1);
    };
    for (std::size_t chunk = 0; chunk < layout_.chunks.size(); ++chunk) {
      for (const BlockLayout::Run& run : layout_.chunks[chunk]) {
        const Block& block = timed_.blocks[run.kind];
        updated[chunk % updated.size()] +=
            real(run.count) *
            (shard(block.dense, groups_.dense) + shard(block.experts, groups_.experts));
      }
    }
    const double most = std::ceil(*std::max_element(updated.begin(), updated.end()));
    OperatorGraph graph;
    Chain chain(graph);
    const DType gradient = software_.gradient_dtype;
    chain.then({"gradient_norm",
                VectorOp{VectorKind::reduce, 1, most, gradient, gradient, false, false},
                Cause::optimizer});
    chain.then({"adam", VectorOp{VectorKind::adam, 1, most, DType::fp32, DType::fp32, false, false},
                Cause::optimizer});
    cost_.add(
        simulator_.run(graph, captured(simulator_), {observer_, Phase::optimizer, 1, "optimizer"}));
  }

  Simulator& simulator_;
  const Software& software_;
  const Plan& plan_;
  Groups groups_;
  const BlockLayout& layout_;
  const TimedBlocks& timed_;
  Observer observer_;
  Count micro_batches_;
  std::vector<BlockTimes> times_;
  Cost cost_;
};

}  // namespace

TimedBlocks time_blocks(Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                        Observer observer) {
  const Sequences sequences{real(plan.micro_batch), real(simulator.job().seq_len),
                            real(simulator.job().seq_len)};
  const bool classifies = simulator.model().patch_features > 0;
  const Pass pass{sequences,
                  {},
                  classifies ? sequences.count : sequences.tokens(),
                  sequences.q_len,
                  sequences.count};
  TimedBlocks timed{build_blocks(simulator.sharding(plan), layout, pass), {}};
  timed.costs.resize(timed.blocks.size());
  for (std::size_t kind = 0; kind < timed.blocks.size(); ++kind) {
    const Block& block = timed.blocks[kind];
    const double count =
        layout.counts[kind] / real(plan.pp) * real(micro_batch_count(simulator, plan));
    const auto run = [&](TaskKind task, const OperatorGraph& graph) {
      Occasion occasion{observer, task == TaskKind::forward ? Phase::forward : Phase::backward,
                        count};
      if (observer.trace != nullptr)
        occasion.title = fmt::format("{}, {}", title_of(layout.kinds[kind]), name(task));
      timed.costs[kind][task] = simulator.run(graph, captured(simulator), occasion);
    };
    run(TaskKind::forward, block.forward);
    run(TaskKind::backward, block.backward);
    run(TaskKind::weights, block.weight_gradients);
  }
  return timed;
}

StepMemory step_memory(const Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                       const TimedBlocks& timed, Bytes enough) {
  const Bytes reserved = simulator.reserved();
  const Bytes host =
      plan.recompute == Recompute::full ? simulator.machine().software.offload : Bytes{};
  StepMemory memory{
      training_footprint(simulator.sharding(plan), layout, timed.blocks,
                         micro_batch_count(simulator, plan), enough + host - reserved),
      {}};
  memory.chip[MemoryKind::reserved] = reserved;
  // Whole bytes, so that what remains is not over the capacity by a rounding error.
  const Bytes excess{
      std::ceil((memory.chip.sum() - memory_capacity(simulator.machine().chip)).value) + 1};
  memory.offloaded =
      std::clamp(excess, Bytes{}, std::min(host, memory.chip[MemoryKind::activations]));
  memory.chip[MemoryKind::activations] -= memory.offloaded;
  return memory;
}

// A stage cannot start until the first micro-batch reaches it. After its last backward task, that
// micro-batch must still go back through the stages before it, unless weight gradients fill the
// wait.
Seconds step_lower_bound(const Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                         const TimedBlocks& timed) {
  const auto chunks = chunk_times(layout, compute_times(timed));
  const auto stages = static_cast<std::size_t>(plan.pp);
  Seconds bound;
  Seconds before;
  for (std::size_t stage = 0; stage < stages; ++stage) {
    Seconds work;
    for (std::size_t chunk = stage; chunk < chunks.size(); chunk += stages)
      work += chunks[chunk].sum();
    bound = std::max(bound, before + work * real(micro_batch_count(simulator, plan)));
    before += plan.schedule == Schedule::zero_bubble ? chunks[stage][TaskKind::forward]
                                                     : chunks[stage].sum();
  }
  return bound;
}

Cost simulate_step(Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                   const TimedBlocks& timed, Observer observer) {
  return Step(simulator, plan, layout, timed, observer).simulate();
}

}  // namespace ridgesim
