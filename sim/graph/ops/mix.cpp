// Weighted sums within each token, with weights that were computed for it: mixing residual streams,
// or pooling a few tokens into one. Each value of the larger of the first input and the output is
// in `groups` terms.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

void shard_mix(Sharder& s) {
  for (TensorId& id : s.node().inputs) {
    if (s.graph()[id].transient()) id = s.between_blocks(id);
  }
  Sharder::cut(s.output(), s.input(0).split);
}

VectorWork mix_work(const Graph& graph, const Node& node) {
  const TensorId in = node.inputs[0];
  const TensorId out = node.outputs[0];
  return {.kind = VectorKind::add,
          .over = graph[in].elements() > graph[out].elements() ? in : out,
          .instructions = 1 + node.keys.groups};
}

}  // namespace

const OperatorKind ops::mix{
    .name = "mix",
    .shard = shard_mix,
    .differentiate = [](Backward& b) { b.emit_like_forward(b.node().inputs); },
    .work = mix_work};

}  // namespace ridgesim
