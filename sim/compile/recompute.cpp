#include <algorithm>
#include <utility>

#include "compile/passes.hpp"

namespace ridgesim {
namespace {

/// Chosen operators that follow one another are one checkpoint. The backward pass runs a checkpoint
/// whole, just before it first needs anything from it, so only its inputs are saved.
class Checkpoints {
 public:
  Checkpoints(Graph& graph, const Recomputed& chosen)
      : graph_(graph),
        nodes_(graph.take_nodes()),
        made_in_(graph.tensors.size()),
        copies_(graph.tensors.size()) {
    const std::vector<bool> redone = choose(chosen);
    bool open = false;
    for (std::size_t place = 0; place < redone.size(); ++place) {
      if (!redone[place]) {
        open &= is_view(nodes_[place]);
        continue;
      }
      if (!std::exchange(open, true)) checkpoints_.emplace_back();
      checkpoints_.back().push_back(place);
      for (const TensorId id : nodes_[place].outputs) made_in_[id] = checkpoints_.size() - 1;
    }
  }

  void rewrite() {
    for (Node node : nodes_) {
      if (node.task != TaskKind::forward) read_copies(node);
      graph_.nodes.push_back(std::move(node));
    }
  }

 private:
  /// A view or a cast of what is redone is redone too, and so is a gather that feeds it.
  [[nodiscard]] std::vector<bool> choose(const Recomputed& chosen) const {
    std::vector<bool> redone;
    std::vector<bool> dropped(graph_.tensors.size());
    const auto named = [&](std::string_view word) {
      return std::ranges::count(chosen.names, word) > 0;
    };
    for (const Node& node : nodes_) {
      if (node.task != TaskKind::forward) break;
      const bool derived =
          (is_view(node) || node.keys.work.motif == Motif::narrowing) &&
          std::ranges::any_of(node.inputs, [&](TensorId id) { return dropped[id]; });
      redone.push_back(chosen.everything || derived || named(node.name) ||
                       (node.tag != Tag::none && named(name(node.tag))));
      for (const TensorId id : node.outputs) dropped[id] = redone.back();
    }
    std::vector<bool> feeds(graph_.tensors.size());
    for (std::size_t place = redone.size(); place-- > 0;) {
      const Node& node = nodes_[place];
      if (node.keys.exchange.repeated && feeds[node.outputs.front()]) redone[place] = true;
      for (const TensorId id : node.inputs) feeds[id] = feeds[id] || redone[place];
    }
    return redone;
  }

  void read_copies(Node& node) {
    for (TensorId& id : node.inputs) {
      if (id >= made_in_.size() || !made_in_[id]) continue;
      if (!copies_[id]) run_again(*made_in_[id]);
      id = copies_[id].value_or(id);
    }
  }

  void run_again(std::size_t checkpoint) {
    for (const std::size_t place : std::exchange(checkpoints_[checkpoint], {})) {
      Node node = nodes_[place];
      read_copies(node);
      for (TensorId& id : node.outputs) {
        Tensor copy = graph_.like(id);
        copy.distinct = graph_[id].distinct;
        id = *(copies_[id] = graph_.add(copy));
      }
      node.task = TaskKind::backward;
      node.again = true;
      node.useful = 0;
      node.charge = node.charge.value_or(Cause::recompute);
      graph_.nodes.push_back(std::move(node));
    }
  }

  Graph& graph_;
  std::vector<Node> nodes_;
  std::vector<std::vector<std::size_t>> checkpoints_;
  std::vector<std::optional<std::size_t>> made_in_;
  std::vector<std::optional<TensorId>> copies_;
};

}  // namespace

void recompute(Graph& graph, const Recomputed& chosen) {
  if (!chosen.everything && chosen.names.empty()) return;
  Checkpoints(graph, chosen).rewrite();
  for (Tensor& tensor : graph.tensors) {
    if (chosen.everything && tensor.role == Role::input) tensor.home = Home::host_if_short;
  }
}

}  // namespace ridgesim
