#include "execute/batch.hpp"

#include <algorithm>

#include "execute/pipeline_run.hpp"
#include "execute/stack_memory.hpp"

namespace ridgesim {
namespace {

struct Sample {
  double generated;
  double weight;
};

/// Decode steps to time, by two-point Gauss-Legendre quadrature on pieces of the way. A piece ends
/// where a window or an indexer's pick fills, since the time has a corner there, and where the
/// cache has doubled.
std::vector<Sample> decode_samples(const Model& model, double first_length, double steps) {
  std::vector<Sample> samples;
  const std::array corners{real(model.window), model.index.heads > 0 ? real(model.index.keys) : 0};
  for (double from = 0; from < steps;) {
    constexpr double shortest_piece = 512;
    double to = std::min(steps, from + std::max(shortest_piece, first_length + from));
    for (const double corner : corners) {
      if (const double full = corner - first_length; full > from && full < to) to = full;
    }
    const double middle = (from + to + 1) / 2;
    const double offset = std::round((to - from) / (2 * std::sqrt(3.0)));
    if (offset == 0) {
      samples.push_back({middle, to - from});
    } else {
      samples.push_back({middle - offset, (to - from) / 2});
      samples.push_back({middle + offset, (to - from) / 2});
    }
    from = to;
  }
  return samples;
}

/// Replicas with fewer sequences than the fullest wait for it.
Cost averaged(const Cost& fullest, double fill) {
  Cost cost;
  cost.add(fullest, fill);
  cost.charge(Cause::imbalance, Bound::latency, fullest.time() * (1 - fill));
  return cost;
}

/// One replica's part of the batch.
class Batch {
 public:
  Batch(const Simulator& simulator, const Program& program)
      : job_(simulator.job()),
        model_(simulator.model()),
        program_(program),
        generates_(simulator.outline().front_end == FrontEnd::model),
        sequences_(real(ceil_div(simulator.batch(), program.plan.dp))),
        fill_(real(simulator.batch()) / (sequences_ * real(program.plan.dp))),
        micro_batches_(std::ceil(sequences_ / real(program.plan.micro_batch))) {
    // Prompts are taken a few at a time, and in enough groups to fill a pipeline.
    const double at_once =
        std::max(1.0, std::floor(real(job_.max_batch_tokens) / real(job_.prompt_len())));
    groups_ = std::max(micro_batches_, generates_ ? std::ceil(sequences_ / at_once) : 1);
  }

  Cost prefill(Simulator& simulator, const Allotment& allotment, Observer observer) const {
    const double steps = generates_ ? 1 : real(job_.steps);
    const Phase phase = generates_ ? Phase::prefill : Phase::forward;
    constexpr double most_traced = 10'000;
    const PassCost pass = time_pass(simulator, program_, prompts(), allotment,
                                    {observer, phase, groups_ * fill_ * steps},
                                    std::llround(std::min(groups_, most_traced)));
    Cost once = pass.over(groups_, pass.in_a_row(groups_));
    // A list of operators is only what the chips run.
    if (simulator.outline().front_end != FrontEnd::listed) {
      once.charge(Cause::launch, Bound::latency,
                  groups_ * exposed_host_time(simulator.machine().software, sequences_ / groups_,
                                              pass.interval));
    }
    Cost cost;
    cost.add(once, steps);
    return averaged(cost, fill_);
  }

  Cost decode(Simulator& simulator, const Allotment& allotment, Observer observer) const {
    if (!generates_) return {};
    const double each = sequences_ / micro_batches_;
    const bool encodes = model_.architecture == Architecture::encoder_decoder;
    const double first_length = encodes ? 1 : real(job_.prompt_len());
    Cost cost;
    for (const Sample& sample : decode_samples(model_, first_length, real(job_.output_len - 1))) {
      const Pass pass{
          {}, {each, 1, first_length + sample.generated}, each, real(job_.prompt_len())};
      const PassCost token =
          time_pass(simulator, program_, pass, allotment,
                    {observer, Phase::decode, micro_batches_ * sample.weight * fill_});
      observer.trace = nullptr;
      Cost step = token.over(micro_batches_, token.in_a_loop(micro_batches_));
      step.charge(Cause::launch, Bound::latency,
                  exposed_host_time(simulator.machine().software, sequences_, step.time()));
      cost.add(step, sample.weight);
    }
    return averaged(cost, fill_);
  }

  [[nodiscard]] Footprint footprint(const std::vector<BlockRun>& runs) const {
    Footprint footprint = pass_footprint(program_, runs, prompts());
    const double length = real(job_.prompt_len() + job_.output_len);
    const double in_window = std::min(real(model_.window), length);
    for (const BlockRun& run : runs) {
      const Holdings& held = program_.blocks[run.kind]->holdings;
      footprint[MemoryKind::kv_cache] +=
          sequences_ * real(run.count) *
          (held.cache_per_token * length + held.windowed_per_token * in_window + held.state);
    }
    return footprint;
  }

 private:
  [[nodiscard]] Pass prompts() const {
    return prefill_pass(model_, sequences_ / groups_, real(job_.prompt_len()));
  }

  const Job& job_;
  const Model& model_;
  const Program& program_;
  bool generates_;
  double sequences_;
  double fill_;
  double micro_batches_;
  double groups_ = 1;
};

}  // namespace

BatchCost simulate_batch(Simulator& simulator, const Program& program, const Allotment& allotment,
                         Observer observer) {
  const Batch batch(simulator, program);
  BatchCost cost{batch.prefill(simulator, allotment, observer), {}};
  cost.decode = batch.decode(simulator, allotment, observer);
  if (Trace* trace = observer.trace) {
    const Seconds turn = cost.prefill.time();
    const bool generates = simulator.outline().front_end == FrontEnd::model;
    trace->frame(
        {generates ? "batch" : "run", "phase", generates ? "prefill" : "forward", {}, turn});
    if (!cost.decode.time().positive()) return cost;
    trace->frame({"batch", "phase", "decode", turn, cost.decode.time()});
    for (Count stage = 0; stage < program.plan.pp && program.plan.pp > 1; ++stage)
      trace->add(
          {stage_title(stage), "compute", "decode, with its waits", turn, cost.decode.time()});
  }
  return cost;
}

HousedMemory batch_memory(const Simulator& simulator, const Program& program) {
  const Batch batch(simulator, program);
  Footprint fullest;
  Holding holding;
  for (const std::vector<BlockRun>& runs : program.stages->chunks) {
    const Footprint own = batch.footprint(runs);
    if (own.sum() <= fullest.sum()) continue;
    fullest = own;
    holding.experts = expert_weights(program, runs);
  }
  add_stack_memory(simulator, program.plan, fullest);
  return house(simulator, program.plan, fullest, holding);
}

}  // namespace ridgesim
