// Each output is made from a `window` of inputs: pooling, and interpolation.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

VectorWork pooling_work(const Graph& graph, const Node& node) {
  const TensorId x = node.inputs[0];
  const TensorId y = node.outputs[0];
  const TensorId larger = graph[x].elements() > graph[y].elements() ? x : y;
  return {.kind = VectorKind::reduce,
          .over = larger,
          .instructions = node.keys.window * graph[y].elements() / graph[larger].elements()};
}

}  // namespace

const OperatorKind ops::pooling{
    .name = "pooling",
    .keys = "window",
    .shard = sharding::replicate,
    .differentiate = [](Backward& b) { b.emit_like_forward({b.node().inputs[0]}); },
    .work = pooling_work};

}  // namespace ridgesim
