#include <algorithm>
#include <map>

#include "compile/passes.hpp"

namespace ridgesim {

void join_projections(Graph& graph) {
  std::vector<Node> nodes = graph.take_nodes();
  std::map<std::tuple<TensorId, bool, DType, DType, double>, std::size_t> first_readers;
  for (Node& node : nodes) {
    const bool plain = node.op == &ops::linear && graph[node.inputs[1]].rank() == 2 &&
                       std::all_of(node.inputs.begin() + 1, node.inputs.end(),
                                   [&](TensorId id) { return graph[id].role == Role::weight; });
    if (plain) {
      const Tensor& weight = graph[node.inputs[1]];
      const auto [first, added] = first_readers.try_emplace(
          {node.inputs[0], node.keys.replicated, node.keys.dtype, weight.type, weight.stored_bits},
          graph.nodes.size());
      if (!added) {
        Node& joined = graph.nodes[first->second];
        const auto trained = [&](const Node& own) { return graph[own.inputs[1]].needs_gradient; };
        if (trained(joined) == trained(node)) {
          joined.inputs.insert(joined.inputs.end(), node.inputs.begin() + 1, node.inputs.end());
          joined.outputs.push_back(node.outputs.front());
          constexpr std::size_t longest_name = 60;
          if (!joined.name.ends_with(node.name) && joined.name.size() < longest_name)
            joined.name += "+" + node.name;
          continue;
        }
      }
    }
    graph.nodes.push_back(std::move(node));
  }
}

}  // namespace ridgesim
