#include <algorithm>

#include "compile/passes.hpp"

namespace ridgesim {

void resolve_views(Graph& graph) {
  const auto storage_of_all = [&](const Ids& ids) {
    Ids storage;
    for (const TensorId id : ids) {
      for (const TensorId own : graph.storage_of(id)) {
        if (std::ranges::count(storage, own) == 0) storage.push_back(own);
      }
    }
    return storage;
  };
  for (const Node& node : graph.nodes) {
    // An all-reduce works in place.
    const bool same_memory = is_view(node) || node.keys.exchange.op == CollectiveOp::all_reduce;
    for (const TensorId id : node.outputs)
      graph[id].storage = storage_of_all(same_memory ? node.inputs : graph[id].storage);
  }
  std::erase_if(graph.nodes, is_view);
}

}  // namespace ridgesim
