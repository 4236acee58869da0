#include "workload/footprint.hpp"

#include <algorithm>

#include "workload/pipeline_order.hpp"

namespace ridgesim {
namespace {

using enum MemoryKind;

/// An fp32 master weight and Adam's two moments.
constexpr Bytes optimizer_state{12};

/// Values that one token adds to one layer's cache. A latent cache is whole on every tensor rank.
double cached_values(const Model& model, Count tp) {
  if (model.latent.kv_rank > 0) return real(model.latent.kv_rank + model.latent.rope_dim);
  return real(2 * ceil_div(model.kv_head_count(), tp) * model.head_size());
}

/// The most that a stage has saved at once, found by walking its tasks.
Bytes activations_in_flight(const Plan& plan, Count micro_batches, Count stage,
                            const std::vector<Bytes>& saved) {
  // GPipe holds every micro-batch at once. Otherwise the peak comes within the first rounds.
  if (plan.schedule == Schedule::gpipe && micro_batches > 1)
    return real(micro_batches) * activations_in_flight(plan, 1, stage, saved);
  if (micro_batches > 5 * plan.pp) {
    micro_batches = 4 * plan.pp + micro_batches % plan.pp;
  }
  const bool split = plan.schedule == Schedule::zero_bubble;
  Bytes held;
  Bytes peak;
  for (const Task& task : stage_order(plan, micro_batches, stage)) {
    if (task.kind == TaskKind::forward) peak = std::max(peak, held += saved[task.chunk]);
    if (task.kind == (split ? TaskKind::weights : TaskKind::backward)) held -= saved[task.chunk];
  }
  return peak;
}

void add_state(Footprint& footprint, const Sharding& s, const Weights& held,
               const Replicas& replicas, double count) {
  const auto share = [&](Count stage) {
    return count / (s.plan.zero >= stage ? real(replicas.shards.ranks()) : 1);
  };
  footprint[weights] += held.size * share(3);
  footprint[gradients] += held.trainable * size_of(s.gradient_dtype) * share(2);
  footprint[optimizer] += held.trainable * optimizer_state * share(1);
}

/// Whole copies of sharded state: the block that runs and the next, which is prefetched, and the
/// gradients that are not yet reduced. An interleaved stage holds a chunk for a whole round.
Bytes gathered_state(const Sharding& s, const Block& block, double blocks) {
  Bytes size;
  for (const auto& [held, replicas] :
       {std::pair(&block.dense, &s.groups.dense), std::pair(&block.experts, &s.groups.experts)}) {
    if (replicas->shards.ranks() == 1) continue;
    if (s.plan.zero >= 3) size += held->size * (blocks + 1);
    if (s.plan.zero >= 2) size += held->trainable * size_of(s.gradient_dtype) * blocks;
  }
  return size;
}

void keep_fuller(Footprint& fullest, const Footprint& other) {
  if (other.sum() > fullest.sum()) fullest = other;
}

}  // namespace

Footprint training_footprint(const Sharding& s, const BlockLayout& layout,
                             const std::vector<Block>& blocks, Count micro_batches, Bytes enough) {
  const auto stages = static_cast<std::size_t>(s.plan.pp);
  std::vector<Footprint> footprints(stages);
  std::vector<Bytes> saved(layout.chunks.size());
  for (std::size_t chunk = 0; chunk < layout.chunks.size(); ++chunk) {
    Footprint& footprint = footprints[chunk % stages];
    for (const BlockLayout::Run& run : layout.chunks[chunk]) {
      const Block& block = blocks[run.kind];
      add_state(footprint, s, block.dense, s.groups.dense, real(run.count));
      add_state(footprint, s, block.experts, s.groups.experts, real(run.count));
      saved[chunk] += block.saved * real(run.count);
      footprint[workspace] =
          std::max(footprint[workspace],
                   block.working + gathered_state(s, block, s.plan.vpp > 1 ? real(run.count) : 1));
    }
  }
  Footprint fullest;
  for (std::size_t stage = 0; stage < stages && fullest.sum() <= enough; ++stage) {
    footprints[stage][activations] =
        activations_in_flight(s.plan, micro_batches, static_cast<Count>(stage), saved);
    keep_fuller(fullest, footprints[stage]);
  }
  return fullest;
}

Bytes sequence_state(const Model& model, const BlockKind& kind, Count tp, DType kv_dtype,
                     double input_len, double output_len) {
  if (kind.part != BlockKind::Part::layer || kind.mixer == Mixer::none ||
      model.architecture == Architecture::encoder)
    return {};
  if (kind.mixer == Mixer::recurrent) {
    const Recurrence& r = model.recurrent;
    const double inner = real(ceil_div(r.heads, tp) * r.head_dim);
    const double convolved = inner + real(2 * ceil_div(r.groups, tp) * r.state);
    return inner * real(r.state) * size_of(DType::fp32) +
           convolved * real(r.conv - 1) * size_of(DType::bf16);
  }
  const double length = input_len + output_len;
  const double kept = kind.mixer == Mixer::window ? std::min(length, real(model.window)) : length;
  return kept * cached_values(model, tp) * size_of(kv_dtype);
}

Footprint inference_footprint(const Sharding& s, const BlockLayout& layout,
                              const std::vector<Block>& blocks, double sequences, double input_len,
                              double output_len) {
  Footprint fullest;
  for (const auto& chunk : layout.chunks) {
    Footprint footprint;
    for (const BlockLayout::Run& run : chunk) {
      const Block& block = blocks[run.kind];
      footprint[weights] += (block.dense.size + block.experts.size) * real(run.count);
      footprint[kv_cache] += sequences * real(run.count) *
                             sequence_state(s.model, layout.kinds[run.kind], s.plan.tp,
                                            s.precision.kv, input_len, output_len);
      footprint[activations] = std::max(footprint[activations], block.working);
    }
    keep_fuller(fullest, footprint);
  }
  return fullest;
}

ModelSize model_size(const Model& model) {
  const Job job;
  const Plan plan = single_chip_plan();
  const Sharding sharding{model, job, plan, {}, {}, {}, {}};
  const BlockLayout layout = layout_blocks(model, job, plan);
  ModelSize size;
  for (std::size_t index = 0; index < layout.kinds.size(); ++index) {
    const BlockKind& kind = layout.kinds[index];
    const Block block = build_block(sharding, kind, {});
    const double count = layout.counts[index];
    const double used = model.experts > 0 ? real(model.top_k) / real(model.experts) : 0;
    size.parameters += count * (block.dense.parameters + block.experts.parameters);
    size.active_parameters += count * (block.dense.parameters + used * block.experts.parameters);
    (kind.mixer == Mixer::recurrent ? size.fixed_state : size.kv_per_token) +=
        count * sequence_state(model, kind, 1, DType::bf16, 1, 0);
  }
  return size;
}

}  // namespace ridgesim
