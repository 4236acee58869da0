// Normalising over trailing `axes`, in `groups`, or over the batch. Further inputs are the gain and
// the bias.

#include <algorithm>

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_norm(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  const Tensor& y = graph[node.outputs[0]];
  if (x.rank() != y.rank() || x.span(0, x.rank()) != y.span(0, y.rank()))
    return "must be the same as its input's";
  return node.keys.axes.empty() && node.op != &ops::batchnorm ? "needs `axes` to normalise over"
                                                              : "";
}

VectorWork row_norm_work(const Graph& graph, const Node& node) {
  const bool centres = node.op == &ops::layernorm;
  return {.kind = centres ? VectorKind::layernorm : VectorKind::rmsnorm,
          .motif = Motif::norm,
          .over = node.inputs[0],
          .instructions = centres ? 6.0 : 3.0,
          .reductions = centres ? 2.0 : 1.0,
          .row_axes = graph[node.inputs[0]].rank() - std::ranges::min(node.keys.axes),
          .row_pieces = node.keys.groups};
}

/// In training the statistics take a pass of their own. Afterwards they are constants.
VectorWork batchnorm_work(const Graph&, const Node& node) {
  const bool measures = node.keys.training;
  return {.kind = VectorKind::add,
          .motif = measures ? Motif::norm : Motif::pointwise,
          .over = node.inputs[0],
          .instructions = measures ? 6.0 : 2.0,
          .extra_reads = measures ? 1.0 : 0.0};
}

/// As model code writes it: widen, square, average, invert the root, scale, narrow, apply the gain.
void expand_rmsnorm(Graph& graph, const Node& node, const Fusion& fusion) {
  if (fusion.norm) {
    graph.nodes.push_back(node);
    return;
  }
  const auto step = [&](Pointwise function, const Ids& inputs, const Tensor& result) {
    return graph.apply(ops::elementwise, node.name, inputs, result, {.function = function},
                       node.tag);
  };
  TensorId x = node.inputs[0];
  const Tensor narrow = graph.like(x);
  const Tensor wide = graph.like(x, DType::fp32);
  Tensor statistic = wide;
  for (const int axis : node.keys.axes) statistic.axis(axis) = 1;

  if (narrow.type != wide.type) x = step(Pointwise::cast, {x}, wide);
  const TensorId mean = graph.apply(ops::reduce, node.name, {step(Pointwise::multiply, {x}, wide)},
                                    statistic, node.keys, node.tag);
  const TensorId scale = step(Pointwise::exp, {step(Pointwise::add, {mean}, statistic)}, statistic);
  x = step(Pointwise::multiply, {x, scale}, wide);
  if (narrow.type != wide.type) x = step(Pointwise::cast, {x}, narrow);
  if (node.inputs.size() > 1) step(Pointwise::multiply, {x, node.inputs[1]}, narrow);
  graph.nodes.back().outputs = node.outputs;
}

void differentiate_norm(Backward& b) { b.emit_like_forward({b.node().inputs[0]}); }

}  // namespace

const OperatorKind ops::rmsnorm{.name = "rmsnorm",
                                .keys = "axes groups",
                                .most_inputs = 3,
                                .check = check_norm,
                                .shard = sharding::follow_other_axes,
                                .expand = expand_rmsnorm,
                                .differentiate = differentiate_norm,
                                .work = row_norm_work};

const OperatorKind ops::layernorm{.name = "layernorm",
                                  .keys = "axes groups",
                                  .most_inputs = 3,
                                  .check = check_norm,
                                  .shard = sharding::follow_other_axes,
                                  .differentiate = differentiate_norm,
                                  .work = row_norm_work};

const OperatorKind ops::batchnorm{.name = "batchnorm",
                                  .most_inputs = 5,
                                  .check = check_norm,
                                  .shard = sharding::replicate,
                                  .differentiate = differentiate_norm,
                                  .work = batchnorm_work};

}  // namespace ridgesim
