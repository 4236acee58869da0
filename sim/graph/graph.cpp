#include "graph/graph.hpp"

#include <utility>

#include "graph/operators.hpp"

namespace ridgesim {

TensorId Graph::add(Tensor tensor) {
  tensors.push_back(std::move(tensor));
  return static_cast<TensorId>(tensors.size() - 1);
}

Node& Graph::append(const OperatorKind& op, std::string name, Ids inputs, Ids outputs) {
  return nodes.emplace_back(Node{&op, std::move(name), std::move(inputs), std::move(outputs)});
}

TensorId Graph::apply(const OperatorKind& op, std::string name, Ids inputs, Tensor output,
                      const Keys& keys, Tag tag) {
  const TensorId id = add(std::move(output));
  Node& node = append(op, std::move(name), std::move(inputs), {id});
  node.keys = keys;
  node.tag = tag;
  return id;
}

Node& Graph::give(std::string name, const Work& work) {
  Node& node = append(ops::given, std::move(name), {}, {});
  node.keys.given = given.size();
  given.push_back(work);
  return node;
}

std::vector<Node> Graph::take_nodes() {
  std::vector<Node> taken = std::exchange(nodes, {});
  nodes.reserve(taken.size());
  return taken;
}

Tensor Graph::like(TensorId id) const { return like(id, tensors[id].type); }

Tensor Graph::like(TensorId id, DType type) const {
  const Tensor& model = tensors[id];
  return {.shape = model.shape,
          .type = type,
          .copies = model.copies,
          .split = model.split,
          .resident = model.resident,
          .integral = model.integral};
}

Holdings holdings_of(const Graph& graph, Bytes extra) {
  Holdings held;
  for (const Tensor& tensor : graph.tensors) {
    if (tensor.transient() || !tensor.storage.empty()) continue;
    if (tensor.role == Role::cache && !tensor.borrowed)
      (tensor.windowed ? held.windowed_per_token : held.cache_per_token) += tensor.bytes();
    if (tensor.role == Role::state) held.state += tensor.bytes();
    if (tensor.role != Role::weight) continue;
    Bytes each = size_of(tensor.type, tensor.stored_bits);
    if (bits(tensor.type) == 4 && tensor.stored_bits == 0) each += extra;
    constexpr Bytes index{1.0 / 8};  // Two bits locate each of the two values kept in four.
    if (tensor.sparse) each = each / 2 + index;
    const double count = tensor.elements();
    Weights& weights = tensor.borrowed ? held.borrowed : tensor.expert ? held.experts : held.dense;
    const double trained = tensor.needs_gradient ? count : 0;
    weights.add({count, trained, count * each, tensor.matrix ? trained : 0});
  }
  return held;
}

Flops flops_of(const Graph& graph, const Sizes& sizes, const OperatorKind* only) {
  const MeshGroups alone;
  Flops total;
  Works works;
  for (const Node& node : graph.nodes) {
    if (node.op->bind == nullptr || (only != nullptr && node.op != only)) continue;
    works.clear();
    node.op->bind({graph, node, sizes, alone}, works);
    for (const Work& work : works) total += work.needed;
  }
  return total;
}

}  // namespace ridgesim
