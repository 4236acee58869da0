// Rotary position embedding: x cos + rotate_half(x) sin. The tables are optional further inputs.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_rope(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  return x.rank() > 0 && x.rank() == graph[node.outputs[0]].rank()
             ? ""
             : "must be the same as its first input's";
}

/// As model code writes it: negate one half, swap the halves, scale both versions and add them.
void expand_rope(Graph& graph, const Node& node, const Fusion& fusion) {
  if (fusion.rope) {
    graph.nodes.push_back(node);
    return;
  }
  const TensorId x = node.inputs[0];
  const Tensor whole = graph.like(x);
  Tensor half = whole;
  half.axis(-1).factor /= 2;
  const auto scale = [&](TensorId id, const Tensor& result) {
    return graph.apply(ops::elementwise, node.name, {id}, result);
  };
  const TensorId straight = scale(x, whole);
  const TensorId first = graph.apply(ops::slice, "", {x}, half);
  const TensorId second = scale(graph.apply(ops::slice, "", {x}, half), half);
  const TensorId swapped =
      scale(graph.apply(ops::concat, node.name, {second, first}, whole), whole);
  graph.append(ops::elementwise, node.name, {straight, swapped}, node.outputs);
}

}  // namespace

const OperatorKind ops::rope{.name = "rope",
                             .most_inputs = 3,
                             .check = check_rope,
                             .shard = sharding::follow,
                             .expand = expand_rope,
                             .differentiate = [](Backward& b) { b.emit_like_forward({}); },
                             .work =
                                 [](const Graph&, const Node& node) {
                                   return VectorWork{.kind = VectorKind::rope,
                                                     .motif = Motif::rope,
                                                     .over = node.inputs[0],
                                                     .instructions = 3};
                                 }};

}  // namespace ridgesim
