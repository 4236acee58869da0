// Changes of layout that move data.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

VectorWork copy_work(const Graph&, const Node& node) {
  return {.kind = VectorKind::cast, .motif = Motif::pointwise, .over = node.outputs[0]};
}

std::string check_same_rank(const Graph& graph, const Node& node) {
  for (const TensorId id : node.inputs) {
    if (graph[id].rank() != graph[node.outputs[0]].rank())
      return "must have as many axes as each of its inputs";
  }
  return "";
}

/// Each input's gradient is a slice of the output's.
void differentiate_concat(Backward& b) {
  for (std::size_t input = 0; input < b.node().inputs.size(); ++input) b.pass_through(input);
}

}  // namespace

const OperatorKind ops::copy{.name = "copy",
                             .check = check_same_rank,
                             .shard = sharding::follow,
                             .differentiate = [](Backward& b) { b.emit_like_forward({}); },
                             .work = copy_work};

const OperatorKind ops::concat{.name = "concat",
                               .keys = "axes",
                               .most_inputs = 4096,
                               .check = check_same_rank,
                               .shard = sharding::follow,
                               .differentiate = differentiate_concat,
                               .work = copy_work};

}  // namespace ridgesim
