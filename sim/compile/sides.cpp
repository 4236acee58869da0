#include "compile/sides.hpp"

#include <algorithm>
#include <utility>

#include "graph/operators.hpp"

namespace ridgesim {
namespace {

/// Such a kernel both reads and writes rows that were routed to an expert.
bool runs_at_experts(const BlockProgram& block, std::size_t place) {
  const Node& node = block.graph.nodes[place];
  const auto routed = [&](TensorId id) {
    return block.graph[id].split.kind == Split::Kind::experts;
  };
  return !block.issues[place].transfer && std::ranges::any_of(node.inputs, routed) &&
         std::ranges::any_of(node.outputs, routed);
}

Program keep_side(Program program, bool experts) {
  for (auto& shared : program.blocks) {
    auto block = std::make_shared<BlockProgram>(*shared);
    for (std::size_t place = 0; place < block->graph.nodes.size(); ++place)
      block->graph.nodes[place].silent |= runs_at_experts(*block, place) != experts;
    const Weights routed = std::exchange(block->holdings.experts, {});
    if (experts) block->holdings = {.experts = routed};
    shared = std::move(block);
  }
  return program;
}

}  // namespace

Program without_experts(Program program) { return keep_side(std::move(program), false); }

Program only_experts(Program program) { return keep_side(std::move(program), true); }

}  // namespace ridgesim
