#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/stack_features.hpp"
#include "graph/expert_load.hpp"
#include "graph/graph.hpp"

namespace ridgesim {

class Backward;
class Sharder;

using MeshGroups = EnumMap<MeshAxis, Group>;
using Works = boost::container::small_vector<Work, 2>;

/// A node once its sizes and its ranks are known.
struct Binding {
  const Graph& graph;
  const Node& node;
  const Sizes& sizes;
  const MeshGroups& groups;

  /// The forward operator's tensors, whichever of its kernels the node is.
  [[nodiscard]] const Ids& operands() const {
    return node.operands.empty() ? node.inputs : node.operands;
  }
  [[nodiscard]] const Ids& results() const {
    return node.results.empty() ? node.outputs : node.results;
  }
  [[nodiscard]] const Tensor& operand(std::size_t index) const { return graph[operands()[index]]; }
  [[nodiscard]] const Tensor& result() const { return graph[results().front()]; }
};

/// All that the simulator knows of one operator. Each has a file in graph/ops.
struct OperatorKind {
  std::string_view name;
  /// The keys that it takes in a saved graph, besides `inputs`, `shape` and `type`.
  std::string_view keys = {};
  std::size_t least_inputs = 1;
  std::size_t most_inputs = 1;
  bool view = false;      ///< Its output is its input's memory, seen another way.
  bool weighted = false;  ///< A product with weights, which runs in the job's type.

  /// What is wrong with the shapes of a node that a user wrote, or nothing.
  std::string (*check)(const Graph&, const Node&) = nullptr;
  /// How it runs on one of several ranks.
  void (*shard)(Sharder&) = nullptr;
  /// Appends the operators that a stack runs in its place. Without it, the node stays as it is.
  void (*expand)(Graph&, const Node&, const Fusion&) = nullptr;
  /// Its gradient. Without it, none flows through.
  void (*differentiate)(Backward&) = nullptr;
  /// A vector operator has `work`, and may be fused. Any other that takes time has `bind`, which
  /// gives its kernels and their FLOPs. It gives none if a size is 0.
  VectorWork (*work)(const Graph&, const Node&) = nullptr;
  void (*bind)(const Binding&, Works&) = nullptr;
};

namespace ops {

// Those that a saved graph may name.
extern const OperatorKind linear, matmul, attention, convolution, pooling, gather, scatter, scan,
    top_k, reshape, transpose, slice, broadcast, copy, concat, elementwise, reduce, rmsnorm,
    layernorm, batchnorm, softmax, rope, cross_entropy;

// The parts of the models that `model` describes.
extern const OperatorKind arrange, cache_write, sample, recurrence, routed_tokens, sort, dispatch,
    experts, combine, pick_keys, mix, short_convolution, grouped_linear;

// What the passes make, and kernels that are given as they are.
extern const OperatorKind collective, vector_kernel, given;

}  // namespace ops

std::span<const OperatorKind* const> saved_operators();

/// Whether a node moves no data and takes no time.
inline bool is_view(const Node& node) {
  return node.op->view || (node.op == &ops::collective && !node.keys.exchange.op);
}

/// A node's outputs need gradients if any of its inputs does and the operator passes one on.
void spread_need_of_gradient(Graph& graph, const Node& node);

}  // namespace ridgesim
