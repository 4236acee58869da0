#include "workload/front_end.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/format.hpp"
#include "graph/operators.hpp"

namespace ridgesim {
namespace {

bool multiplies_stacked_weights(const Graph& block) {
  return std::ranges::any_of(block.nodes, [&](const Node& node) {
    return node.op == &ops::matmul && std::ranges::any_of(node.inputs, [&](TensorId id) {
             return block[id].role == Role::weight;
           });
  });
}

/// Tensor ranks cut projections and attention, and each repeats everything else.
std::string why_indivisible(const ModelGraph& graph) {
  Flops all;
  Flops convolutions;
  Flops projections;
  Flops stacked;
  for (const BlockRun& run : graph.sequence) {
    const Graph& block = graph.blocks[run.kind];
    all += flops_of(block, unit_sizes) * real(run.count);
    convolutions += flops_of(block, unit_sizes, &ops::convolution) * real(run.count);
    projections += flops_of(block, unit_sizes, &ops::linear) * real(run.count);
    if (multiplies_stacked_weights(block))
      stacked += flops_of(block, unit_sizes, &ops::matmul) * real(run.count);
  }
  constexpr double most_repeated = 0.1;
  if (convolutions > all * most_repeated)
    return fmt::format(
        "convolutions are {} of the graph's FLOPs, and tensor ranks cannot share one",
        percent(convolutions / all));
  if (stacked > all * most_repeated)
    return fmt::format(
        "batched products with weights, such as experts, are {} of the graph's FLOPs, and tensor "
        "ranks cannot share one",
        percent(stacked / all));
  return projections.positive() ? "" : "the graph has no linear operator for tensor ranks to share";
}

Count common_heads(const ModelGraph& graph) {
  Count heads = 0;
  for (const Graph& block : graph.blocks) {
    for (const Node& node : block.nodes) {
      if (node.op == &ops::attention)
        heads = std::gcd(heads, std::llround(block[node.inputs[1]].axis(-3).factor));
    }
  }
  return heads;
}

/// One of a few large experts is as popular as several small ones together, which averages out.
double spread_of_experts(const Model& model, const Job& job) {
  constexpr double small_experts = 128;
  if (!job.serves() || job.routing == Routing::balanced) return 0;
  return job.serving.expert_spread * std::sqrt(std::min(1.0, real(model.experts) / small_experts));
}

}  // namespace

GraphOptions graph_options(const Workload& workload, const Job& job, const Precision& precision,
                           Count chips, const OfferedTypes& offered) {
  const Model& model = workload.model;
  return {.training = job.trains(),
          .dropout = job.trains() && job.dropout.value_or(false),
          .sparse = job.sparse,
          .lora_rank = job.trains() ? job.lora_rank : 0,
          .frozen_layers = job.trains() ? job.frozen_layers : 0,
          .routing = job.routing,
          .expert_imbalance = job.expert_imbalance,
          .precision = precision,
          .chips = workload.graph.listed() ? chips : 0,
          .checkpoint = checkpoint_use(model, job),
          .offered = offered,
          .images = model.vision.encodes(job.images, job.image_width, job.image_height),
          .audio = model.audio.encodes(job.audio),
          .drafts = job.serves() && job.serving.draft.tokens > 0,
          .expert_spread = spread_of_experts(model, job),
          .redundant_experts = job.serves() ? job.serving.redundant_experts : 0};
}

Job with_media(Job job, const Model& model) {
  job.reads_text = model.speech.bands == 0;
  job.media_tokens =
      std::llround(
          model.vision.encodes(job.images, job.image_width, job.image_height).tokens(model.vision) +
          model.audio.encodes(job.audio).tokens(model.audio)) +
      (job.reads_text ? 0 : model.speech.positions);
  return job;
}

ModelGraph graph_of(const Workload& workload, const GraphOptions& options) {
  if (workload.graph.listed()) return listed_graph(workload.graph, options);
  if (workload.graph.imported()) return imported_graph(workload.graph, options);
  return transformer_graph(workload.model, options);
}

Outline outline_of(const Workload& workload, const ModelGraph& graph) {
  Count depth = -2;
  for (const BlockRun& run : graph.sequence) depth += run.count;
  if (workload.graph.listed()) return {FrontEnd::listed, depth};
  if (workload.graph.imported())
    return {FrontEnd::imported, depth, common_heads(graph), 0, why_indivisible(graph)};
  const Model& model = workload.model;
  Outline outline{FrontEnd::model, model.depth(), model.heads, model.experts};
  outline.leading = graph.leading;
  outline.trailing = depth + 2 - graph.leading - model.depth();
  return outline;
}

}  // namespace ridgesim
