// The k largest along one axis, where k is the output's length there. With all of them it is a
// sort.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_top_k(const Graph& graph, const Node& node) {
  return node.keys.axes.size() == 1 && graph[node.outputs[0]].rank() == graph[node.inputs[0]].rank()
             ? ""
             : "needs one axis in `axes`, and as many axes as its input has";
}

// A bitonic network sorts runs of k in log k (log k + 1) / 2 rounds of comparisons, and a few more
// merge them.
VectorWork top_k_work(const Graph& graph, const Node& node) {
  const int axis = node.keys.axes.front();
  const double depth = std::log2(graph[node.outputs[0]].axis(axis).factor);
  const bool along_rows = axis == graph[node.inputs[0]].rank() - 1;
  return {.kind = VectorKind::softmax,
          .over = node.inputs[0],
          .instructions = 2 + depth * (depth + 1) / 2,
          .reductions = along_rows ? 2.0 : 0.0,
          .row_axes = along_rows ? 1 : 0};
}

}  // namespace

const OperatorKind ops::top_k{
    .name = "top_k",
    .keys = "axes",
    .check = check_top_k,
    .shard = sharding::follow_other_axes,
    .differentiate = [](Backward& b) { b.emit_like_forward({b.node().outputs[0]}); },
    .work = top_k_work};

}  // namespace ridgesim
