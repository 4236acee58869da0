// A sum, mean or maximum over `axes`, which the output keeps with a length of 1.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_reduce(const Graph& graph, const Node& node) {
  return graph[node.outputs[0]].rank() == graph[node.inputs[0]].rank()
             ? ""
             : "must keep its input's axes, with a length of 1 for those in `axes`";
}

// Libraries cut a long sum among the cores, so it is timed as a stream and not row by row.
VectorWork reduce_work(const Graph&, const Node& node) {
  return {.kind = VectorKind::reduce,
          .motif = Motif::reduction,
          .over = node.inputs[0],
          .instructions = 2};
}

}  // namespace

const OperatorKind ops::reduce{.name = "reduce",
                               .keys = "axes",
                               .check = check_reduce,
                               .shard = sharding::follow_other_axes,
                               .differentiate = [](Backward& b) { b.emit_like_forward({}); },
                               .work = reduce_work};

}  // namespace ridgesim
