#include "compile/passes.hpp"

namespace ridgesim {

void expand(Graph& graph, const Fusion& fusion) {
  for (Node& node : graph.take_nodes()) {
    if (node.op->expand == nullptr) {
      graph.nodes.push_back(std::move(node));
    } else {
      node.op->expand(graph, node, fusion);
    }
  }
  for (std::uint32_t place = 0; place < graph.nodes.size(); ++place)
    graph.nodes[place].origin = place;
}

}  // namespace ridgesim
