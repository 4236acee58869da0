#include "schedule/inference.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ridgesim {
namespace {

/// Prompts are taken a few at a time, and in enough groups to fill a pipeline.
double prefill_groups(const Simulator& simulator, const Plan& plan, double sequences) {
  const double at_once = std::max(
      1.0, std::floor(real(simulator.job().max_batch_tokens) / real(simulator.job().input_len)));
  return std::max(std::ceil(sequences / at_once), std::ceil(sequences / real(plan.micro_batch)));
}

struct Sample {
  double generated;
  double weight;
};

/// Decode steps to time, by two-point Gauss-Legendre quadrature on pieces of the way. A piece ends
/// where a window fills, since the time has a corner there, and where the cache has doubled.
std::vector<Sample> decode_samples(const Model& model, double first_length, double steps) {
  std::vector<Sample> samples;
  const double window_full = real(model.window) - first_length;
  for (double from = 0; from < steps;) {
    constexpr double shortest_piece = 512;
    double to = std::min(steps, from + std::max(shortest_piece, first_length + from));
    if (window_full > from && window_full < to) to = window_full;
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

}  // namespace

Pass prefill_pass(const Model& model, double sequences, double length) {
  if (model.architecture == Architecture::encoder_decoder)
    return {{}, {sequences, 1, 1}, sequences, length, sequences};
  const bool every_token = model.architecture == Architecture::encoder && model.patch_features == 0;
  return {{sequences, length, length}, {}, sequences * (every_token ? length : 1)};
}

Cost pipelined(const PassCost& pass, double passes, Seconds time) {
  Cost cost;
  cost.add(pass.work, passes);
  if (!pass.sends.positive()) return cost;
  const Seconds idle = std::max(Seconds{}, time - cost.time());
  cost.charge(Cause::pipeline_parallel, Bound::network, std::min(idle, pass.sends));
  cost.charge(Cause::bubble, Bound::latency, idle - std::min(idle, pass.sends));
  return cost;
}

PassCost time_pass(Simulator& simulator, const Sharding& sharding, const BlockLayout& layout,
                   const Pass& pass, const Occasion& occasion) {
  const Machine& machine = simulator.machine();
  const GraphCapture capture = machine.software.launch.capture;
  const bool captured =
      capture == GraphCapture::all || (capture == GraphCapture::decode && pass.prefill.count == 0);
  const double stages = real(sharding.plan.pp);
  PassCost result;
  std::vector<Seconds> times;
  times.reserve(layout.kinds.size());
  for (std::size_t kind = 0; kind < layout.kinds.size(); ++kind) {
    Occasion own{occasion.observer, occasion.phase, occasion.count * layout.counts[kind] / stages};
    if (own.observer.trace != nullptr)
      own.title = fmt::format("{}, {}", title_of(layout.kinds[kind]), name(own.phase));
    Cost cost =
        simulator.run(build_block(sharding, layout.kinds[kind], pass).forward, captured, own);
    cost.charge(Cause::imbalance, Bound::latency,
                cost.time() * (1 / machine.reliability.slow_chip - 1));
    result.work.add(cost, layout.counts[kind] / stages);
    times.push_back(cost.time());
  }
  const Bytes size = (pass.prefill.tokens() + pass.decode.tokens()) *
                     real(simulator.model().hidden) * size_of(sharding.precision.activations) /
                     real(sharding.plan.tp);
  const CollectiveTime send =
      simulator.collective("pp_send", {CollectiveOp::send_recv, size, sharding.groups.pipeline},
                           {occasion.observer, occasion.phase, occasion.count * (1 - 1 / stages)});
  result.work.send(send.traffic, 1 - 1 / stages);
  result.latency = result.sends = send.time * (stages - 1);
  for (const auto& chunk : layout.chunks) {
    Seconds stage;
    for (const BlockLayout::Run& run : chunk) stage += times[run.kind] * real(run.count);
    result.slowest = std::max(result.slowest, stage);
    result.latency += stage;
  }
  return result;
}

Seconds exposed_host_time(const Software& software, double sequences, Seconds device) {
  const Seconds host = software.host.step + software.host.sequence * sequences;
  return software.host.overlapped ? std::max(Seconds{}, host - device) : host;
}

BatchCost simulate_batch(Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                         Observer observer) {
  const Software& software = simulator.machine().software;
  const Job& job = simulator.job();
  const Sharding sharding = simulator.sharding(plan);
  const double sequences = real(ceil_div(simulator.batch(), plan.dp));
  const double fill = real(simulator.batch()) / (sequences * real(plan.dp));

  const double groups = prefill_groups(simulator, plan, sequences);
  const PassCost prompt =
      time_pass(simulator, sharding, layout,
                prefill_pass(simulator.model(), sequences / groups, real(job.input_len)),
                {observer, Phase::prefill, groups * fill});
  Cost prefill = pipelined(prompt, groups, prompt.latency + (groups - 1) * prompt.slowest);
  prefill.charge(Cause::launch, Bound::latency,
                 groups * exposed_host_time(software, sequences / groups, prompt.slowest));
  if (observer.trace != nullptr)
    observer.trace->add({"batch", "phase", "prefill", {}, prefill.time()});

  // Each micro-batch's next token waits for its last one to come round the whole pipeline.
  const double micro_batches = std::ceil(sequences / real(plan.micro_batch));
  const double each = sequences / micro_batches;
  const bool encodes = simulator.model().architecture == Architecture::encoder_decoder;
  const double first_length = encodes ? 1 : real(job.input_len);
  Cost decode;
  for (const Sample& sample :
       decode_samples(simulator.model(), first_length, real(job.output_len - 1))) {
    const Pass pass{{}, {each, 1, first_length + sample.generated}, each, real(job.input_len)};
    const Observer first_only{observer.ops, decode.time().positive() ? nullptr : observer.trace};
    const PassCost token =
        time_pass(simulator, sharding, layout, pass,
                  {first_only, Phase::decode, micro_batches * sample.weight * fill});
    Cost step =
        pipelined(token, micro_batches, std::max(token.latency, micro_batches * token.slowest));
    step.charge(Cause::launch, Bound::latency, exposed_host_time(software, sequences, step.time()));
    decode.add(step, sample.weight);
  }
  if (observer.trace != nullptr)
    observer.trace->add({"batch", "phase", "decode", prefill.time(), decode.time()});
  return {averaged(prefill, fill), averaged(decode, fill)};
}

Footprint batch_footprint(const Simulator& simulator, const Plan& plan, const BlockLayout& layout,
                          double sequences) {
  const Sharding sharding = simulator.sharding(plan);
  const Job& job = simulator.job();
  const double at_once = sequences > 0 ? sequences / prefill_groups(simulator, plan, sequences) : 1;
  const std::vector<Block> blocks =
      build_blocks(sharding, layout, prefill_pass(simulator.model(), at_once, real(job.input_len)));
  Footprint footprint = inference_footprint(sharding, layout, blocks, sequences,
                                            real(job.input_len), real(job.output_len));
  footprint[MemoryKind::reserved] = simulator.reserved();
  return footprint;
}

}  // namespace ridgesim
