#include "graph/operators.hpp"

#include <algorithm>
#include <array>

namespace ridgesim {

std::span<const OperatorKind* const> saved_operators() {
  using namespace ops;
  static constexpr std::array kinds{
      &linear, &matmul,  &attention, &convolution, &pooling,   &gather, &scatter,      &scan,
      &top_k,  &reshape, &transpose, &slice,       &broadcast, &copy,   &concat,       &elementwise,
      &reduce, &rmsnorm, &layernorm, &batchnorm,   &softmax,   &rope,   &cross_entropy};
  return kinds;
}

void spread_need_of_gradient(Graph& graph, const Node& node) {
  const bool passes = node.op->differentiate != nullptr &&
                      (node.op != &ops::elementwise || node.keys.function != Pointwise::compare);
  const bool needed = passes && std::ranges::any_of(node.inputs, [&](TensorId id) {
                        return graph[id].needs_gradient;
                      });
  for (const TensorId id : node.outputs) graph[id].needs_gradient = needed && !graph[id].integral;
}

}  // namespace ridgesim
