#include <utility>

#include "compile/passes.hpp"

namespace ridgesim {
namespace {

/// Each context rank has its share of every sequence. Only the tokens that a decoding sequence
/// adds are too few to share.
void share_sequences(Graph& graph, double ranks) {
  using enum Symbol;
  for (Tensor& tensor : graph.tensors) {
    for (Extent& extent : tensor.shape) {
      const Symbol symbol = extent.symbol;
      if (symbol != one && symbol != prompts && symbol != decoders && symbol != sources &&
          symbol != decode_len)
        extent.factor /= ranks;
    }
  }
}

}  // namespace

void shard(Graph& graph, const Mesh& mesh) {
  if (mesh.cp > 1) share_sequences(graph, real(mesh.cp));
  Sharder sharder(graph, mesh);
  for (Tensor& tensor : graph.tensors) {
    if (tensor.role == Role::input && !graph.first)
      Sharder::cut(tensor, sharder.resting_split(tensor));
  }
  const auto tensors = static_cast<TensorId>(graph.tensors.size());
  for (Node& node : graph.take_nodes()) sharder.run(std::move(node));

  for (TensorId id = 0; id < tensors; ++id) {
    if (Tensor& weight = graph[id]; weight.lent && !weight.split.sliced())
      Sharder::cut(weight, {Split::Kind::features, 0, sharder.share_of(weight.axis(0).factor)});
    if (std::exchange(graph[id].leaves, false)) {
      const TensorId handed_on = sharder.between_blocks(id);
      graph[handed_on].leaves = true;
    }
    // A loss can work on each rank's part of what the model returns, and what a layer returns,
    // such as its keys and values, stays where it is.
    const bool usable = (mesh.training || (graph.layer && !graph.first)) &&
                        graph[id].split.kind != Split::Kind::partial;
    if (!usable && std::exchange(graph[id].returned, false)) {
      const TensorId gathered = sharder.whole(id);
      graph[gathered].returned = true;
    }
  }
}

}  // namespace ridgesim
