#include "compile/passes.hpp"
#include "graph/backward.hpp"

namespace ridgesim {

void differentiate(Graph& graph, DType gradient_type) {
  for (const Node& node : graph.nodes) spread_need_of_gradient(graph, node);

  const auto tensors = static_cast<TensorId>(graph.tensors.size());
  Backward backward(graph, gradient_type);
  for (TensorId id = 0; id < tensors; ++id) {
    if (graph[id].needs_gradient && (graph[id].leaves || graph[id].returned)) backward.seed(id);
  }
  for (auto place = static_cast<std::uint32_t>(graph.nodes.size()); place-- > 0;)
    backward.run(place);

  for (TensorId id = 0; id < tensors; ++id) {
    const auto gradient = backward.gradient_of(id);
    if (graph[id].role == Role::input && gradient) graph[*gradient].goes_back = true;
  }
}

}  // namespace ridgesim
