#pragma once

#include <map>
#include <optional>

#include "graph/operators.hpp"

namespace ridgesim {

/// What an operator's gradient rule works with. Whatever forward tensors the rule's nodes read are
/// thereby saved until the backward pass.
class Backward {
 public:
  /// Weights' gradients add up in `gradient_type`.
  Backward(Graph& graph, DType gradient_type);

  /// Gives a tensor its gradient, from outside the block.
  void seed(TensorId id);
  /// Appends the gradient nodes of the forward node at this place, if its outputs have gradients.
  void run(std::uint32_t place);
  [[nodiscard]] std::optional<TensorId> gradient_of(TensorId id) const;

  Graph& graph() { return graph_; }
  [[nodiscard]] const Node& node() const { return node_; }
  [[nodiscard]] bool wants(std::size_t input) const {
    return graph_[node_.inputs[input]].needs_gradient;
  }
  /// The gradients of the node's outputs.
  [[nodiscard]] const Ids& incoming() const { return incoming_; }

  /// A forward tensor for a gradient node to read. One that was gathered is gathered again.
  TensorId saved(TensorId id);
  /// A tensor for a gradient node to write an input's gradient to.
  TensorId gradient_for(std::size_t input);
  /// The same for every input that wants one.
  Ids wanted_gradients();
  /// An input's gradient is the output's, seen in another shape. If that is only a `part` of it,
  /// the parts need no adding.
  void pass_through(std::size_t input, bool part = false);

  /// Appends one of the node's own kernels.
  Node& emit(Form form, Ids inputs, Ids outputs);
  /// Appends a vector kernel.
  Node& emit(const VectorWork& work, Ids inputs, Ids outputs);
  /// Appends a vector kernel that reads the incoming gradients and `reads`, and writes all the
  /// wanted ones.
  void emit_like_forward(const Ids& reads);

 private:
  struct Term {
    TensorId of;
    TensorId gradient;
    bool part;
  };

  Node& append(const OperatorKind& op, Ids inputs, Ids outputs);
  void add_term(const Term& term);

  Graph& graph_;
  DType gradient_type_;
  Node node_;
  std::uint32_t place_ = 0;
  Ids incoming_;
  std::vector<Term> terms_;
  std::vector<std::optional<Term>> gradients_;
  std::map<TensorId, std::uint32_t> gathered_;  ///< The gather that made each, if it is repeated.
  std::map<TensorId, TensorId> gathered_again_;
};

}  // namespace ridgesim
