#include <algorithm>

#include "compile/passes.hpp"
#include "engine/timeline.hpp"

namespace ridgesim {
namespace {

/// Each group of ranks has its own communicator, and so its own stream.
std::vector<Issue> issues_of(const Graph& graph) {
  std::vector<Issue> issues(graph.nodes.size());
  std::vector<std::optional<std::uint32_t>> carried_by(graph.tensors.size());
  std::vector<std::pair<Group, std::optional<Cause>>> communicators;
  for (std::uint32_t place = 0; place < issues.size(); ++place) {
    const Node& node = graph.nodes[place];
    Issue& issue = issues[place];
    for (const Ids* ids : {&node.inputs, &node.after}) {
      for (const TensorId id : *ids) {
        for (const TensorId own : graph.storage_of(id)) {
          const auto transfer = carried_by[own];
          if (transfer && graph.nodes[*transfer].task == node.task &&
              std::ranges::count(issue.waits, *transfer) == 0)
            issue.waits.push_back(*transfer);
        }
      }
    }
    const auto* given = node.op == &ops::given
                            ? std::get_if<Collective>(&graph.given[node.keys.given].what)
                            : nullptr;
    issue.transfer = node.op == &ops::collective || given != nullptr;
    if (node.op == &ops::collective && place > 0) {
      const TensorId moved = graph.storage_of(node.inputs.front()).front();
      issue.follows_kernel = std::ranges::count(graph.nodes[place - 1].outputs, moved) > 0;
    }
    auto stream = static_cast<std::size_t>(node.keys.exchange.axis);
    if (given != nullptr) {
      const std::pair own(given->group, node.charge);
      stream =
          static_cast<std::size_t>(std::ranges::find(communicators, own) - communicators.begin());
      if (stream == communicators.size()) communicators.push_back(own);
    }
    issue.stream = static_cast<std::uint8_t>(stream % Timeline::streams);
    if (!issue.transfer || node.keys.exchange.beside) continue;
    for (const TensorId id : node.outputs) carried_by[graph.storage_of(id).front()] = place;
  }
  return issues;
}

/// The first and the last place at which a tensor is needed, on one side of the turn from the
/// forward pass to the backward one.
struct Need {
  std::uint32_t first = UINT32_MAX;
  std::uint32_t last = 0;

  void at(std::uint32_t place) {
    first = std::min(first, place);
    last = std::max(last, place);
  }
  [[nodiscard]] bool any() const { return first != UINT32_MAX; }
};

std::vector<Lifetime> lifetimes_of(const BlockProgram& block) {
  const Graph& graph = block.graph;
  const std::uint32_t turn = block.begin(TaskKind::backward);
  std::vector<std::array<Need, 2>> needs(graph.tensors.size());
  std::vector<bool> dropped(graph.tensors.size());
  const auto need = [&](TensorId id, std::uint32_t place) {
    for (const TensorId own : graph.storage_of(id)) needs[own][place < turn ? 0 : 1].at(place);
  };
  for (std::uint32_t place = 0; place < graph.nodes.size(); ++place) {
    const Node& node = graph.nodes[place];
    // A residual sum that is fused with a norm writes over the inputs that nothing else needs.
    const bool overwrites = place > 0 && place < turn &&
                            (node.silent || node.keys.work.kind == VectorKind::add_rmsnorm);
    for (const TensorId id : node.inputs) need(id, overwrites ? place - 1 : place);
    for (const TensorId id : node.outputs) need(id, place);
  }
  for (TensorId id = 0; id < graph.tensors.size() && turn > 0; ++id) {
    const Tensor& tensor = graph[id];
    if (tensor.role == Role::input) need(id, 0);
    if (tensor.leaves) need(id, turn - 1);
    if (tensor.returned) need(id, turn);
    if (tensor.goes_back && block.end(TaskKind::backward) > turn)
      need(id, block.end(TaskKind::backward) - 1);
    // What the next block gets is that block's to save.
    for (const TensorId own : graph.storage_of(id))
      dropped[own] = dropped[own] || (tensor.leaves && !tensor.returned) || tensor.rebuilt;
  }

  std::vector<Lifetime> lifetimes;
  for (TensorId id = 0; id < graph.tensors.size(); ++id) {
    if (!graph[id].transient()) continue;
    auto& [forward, backward] = needs[id];
    // The backward task rebuilds it, and it then waits for the weight gradients.
    if (graph[id].rebuilt && backward.any())
      backward.at(std::min(backward.first, block.end(TaskKind::backward) - 1));
    if (forward.any() && backward.any() && !dropped[id]) {
      lifetimes.push_back({id, forward.first, backward.last});
      continue;
    }
    if (forward.any()) lifetimes.push_back({id, forward.first, forward.last});
    if (backward.any()) lifetimes.push_back({id, backward.first, backward.last});
  }
  return lifetimes;
}

}  // namespace

BlockProgram place(Graph graph, Bytes extra_weight_size) {
  BlockProgram block{.graph = std::move(graph)};
  for (const Node& node : block.graph.nodes) {
    for (auto later = static_cast<std::size_t>(node.task) + 1; later < block.starts.size(); ++later)
      ++block.starts[later];
  }
  block.issues = issues_of(block.graph);
  block.lifetimes = lifetimes_of(block);
  block.holdings = holdings_of(block.graph, extra_weight_size);
  for (TensorId id = 0; id < block.graph.tensors.size(); ++id) {
    if (block.graph[id].leaves) block.handed_on.push_back(id);
  }
  return block;
}

}  // namespace ridgesim
