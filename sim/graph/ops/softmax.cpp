// A softmax, or its logarithm, along one axis. A second input is added first.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_softmax(const Graph& graph, const Node& node) {
  return node.keys.axes.size() == 1 && graph[node.outputs[0]].rank() == graph[node.inputs[0]].rank()
             ? ""
             : "needs one axis in `axes`, and the shape of its input";
}

VectorWork softmax_work(const Graph& graph, const Node& node) {
  const bool along_rows = node.keys.axes.front() == graph[node.inputs[0]].rank() - 1;
  return {.kind = VectorKind::softmax,
          .over = node.inputs[0],
          .instructions = 5,
          .exponentials = 1,
          .reductions = along_rows ? 2.0 : 0.0,
          .row_axes = along_rows ? 1 : 0};
}

}  // namespace

const OperatorKind ops::softmax{
    .name = "softmax",
    .keys = "axes",
    .check = check_softmax,
    .shard = sharding::follow_other_axes,
    .differentiate = [](Backward& b) { b.emit_like_forward({b.node().outputs[0]}); },
    .work = softmax_work};

}  // namespace ridgesim
