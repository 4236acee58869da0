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

}  // namespace

GraphOptions graph_options(const Workload& workload, const Job& job, const Precision& precision,
                           Count chips) {
  return {.training = job.trains(),
          .dropout = job.trains() && job.dropout.value_or(false),
          .sparse = job.sparse,
          .lora_rank = job.trains() ? job.lora_rank : 0,
          .frozen_layers = job.trains() ? job.frozen_layers : 0,
          .routing = job.routing,
          .expert_imbalance = job.expert_imbalance,
          .precision = precision,
          .chips = workload.graph.listed() ? chips : 0};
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
  return {FrontEnd::model, depth, workload.model.heads, workload.model.experts};
}

}  // namespace ridgesim
