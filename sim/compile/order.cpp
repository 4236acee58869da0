#include <algorithm>
#include <functional>

#include "compile/passes.hpp"

namespace ridgesim {

void order(Graph& graph, bool holds_weights_back) {
  const auto of_weights = [](const Node& node) { return node.task == TaskKind::weights; };
  for (auto node = graph.nodes.begin(); node != graph.nodes.end(); ++node) {
    if (node->op != &ops::collective || node->form == Form::forward) continue;
    auto first = node;
    while (of_weights(*std::prev(first))) --first;
    std::rotate(first, node, std::next(node));
  }
  if (holds_weights_back) {
    // An input that is gathered again for them waits in parts too, and is then pipelined as it was
    // in the forward pass.
    for (Node& node : graph.nodes) {
      Exchange& exchange = node.keys.exchange;
      if (!exchange.repeated || exchange.axis != MeshAxis::tensor || node.again ||
          node.task != TaskKind::backward)
        continue;
      node.task = TaskKind::weights;
      exchange.chunks = exchange.gradient_chunks;
    }
    std::ranges::stable_partition(graph.nodes, std::not_fn(of_weights));
    return;
  }
  for (Node& node : graph.nodes) {
    if (of_weights(node)) node.task = TaskKind::backward;
  }
}

}  // namespace ridgesim
