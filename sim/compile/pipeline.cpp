#include "compile/pipeline.hpp"

#include <algorithm>
#include <numeric>

#include "workload/ranks.hpp"

namespace ridgesim {
namespace {

/// The blocks in each chunk, such that each chunk ends as near as it can to its share of the FLOPs.
std::vector<Count> balanced_sizes(const ModelGraph& model, Count chunks) {
  std::vector<double> reached;
  for (const BlockRun& run : model.sequence) {
    const double flops = flops_of(model.blocks[run.kind], unit_sizes).value + 1;
    for (Count i = 0; i < run.count; ++i)
      reached.push_back((reached.empty() ? 0 : reached.back()) + flops);
  }
  std::vector<Count> sizes;
  auto start = reached.begin();
  for (Count chunk = 1; chunk <= chunks; ++chunk) {
    const double share = reached.back() * real(chunk) / real(chunks);
    const auto latest = reached.end() - 1 - (chunks - chunk);
    auto last = std::lower_bound(start, latest, share);
    if (last != start && chunk < chunks && share - *(last - 1) < *last - share) --last;
    sizes.push_back(last + 1 - start);
    start = last + 1;
  }
  return sizes;
}

std::vector<Count> chunk_sizes(const ModelGraph& model, const Outline& outline, const Plan& plan) {
  if (plan.pp * plan.vpp == 1) return {outline.leading + outline.depth + outline.trailing};
  if (outline.front_end != FrontEnd::model && plan.layers.empty())
    return balanced_sizes(model, plan.pp * plan.vpp);
  std::vector<Count> sizes = chunk_layers(outline.depth, plan);
  sizes.front() += outline.leading;
  sizes.back() += outline.trailing;
  return sizes;
}

/// A layer below the first trained weight has no backward pass, and so nothing to recompute.
bool saves_activations(const Graph& block) {
  return block.layer && std::ranges::any_of(block.tensors, &Tensor::needs_gradient);
}

}  // namespace

Stages cut_into_stages(const ModelGraph& model, const Outline& outline, const Plan& plan) {
  const std::size_t kinds = model.blocks.size();
  const bool partly = plan.recompute_layers > 0;
  Stages stages{{}, std::vector<double>(partly ? 2 * kinds : kinds)};
  auto run = model.sequence.begin();
  Count used = 0;
  for (Count size : chunk_sizes(model, outline, plan)) {
    std::vector<BlockRun>& chunk = stages.chunks.emplace_back();
    Count recomputed = plan.recompute_layers;
    while (size > 0) {
      BlockRun part{run->kind, std::min(size, run->count - used)};
      if (partly && saves_activations(model.blocks[part.kind])) {
        if (recomputed > 0) part.count = std::min(part.count, recomputed);
        if (recomputed == 0) part.kind += kinds;
        recomputed = std::max<Count>(0, recomputed - part.count);
      }
      chunk.push_back(part);
      stages.counts[part.kind] += real(part.count);
      size -= part.count;
      used += part.count;
      if (used < run->count) continue;
      ++run;
      used = 0;
    }
  }
  return stages;
}

std::vector<std::size_t> chunks_on(const Plan& plan, Count stage) {
  std::vector<std::size_t> chunks;
  for (Count chunk = stage; chunk < plan.pp * plan.vpp; chunk += plan.pp)
    chunks.push_back(static_cast<std::size_t>(chunk));
  if (plan.schedule == Schedule::dual_pipe)
    chunks.push_back(static_cast<std::size_t>(plan.pp - 1 - stage));
  return chunks;
}

}  // namespace ridgesim
