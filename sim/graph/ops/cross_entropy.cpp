// The loss of logits against labels. Each tensor rank works on its own part of the vocabulary.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

// A fused kernel reads the logits twice and leaves their gradient in their place. Otherwise they
// are widened, and the probabilities are kept.
void expand_cross_entropy(Graph& graph, const Node& node, const Fusion& fusion) {
  TensorId logits = node.inputs[0];
  if (fusion.loss) {
    graph.nodes.push_back(node);
    return;
  }
  const Tensor wide = graph.like(logits, DType::fp32);
  if (graph[logits].type != wide.type)
    logits =
        graph.apply(ops::elementwise, "loss_cast", {logits}, wide, {.function = Pointwise::cast});
  const TensorId chances =
      graph.apply(ops::softmax, node.name, {logits}, wide, {.axes = {wide.rank() - 1}});
  // The labels pick one value of each row, and the gradient is written over the others.
  graph.append(ops::arrange, "", {chances}, node.outputs);
}

void differentiate_cross_entropy(Backward& b) {
  const TensorId logits = b.node().inputs[0];
  const TensorId gradient = b.gradient_for(0);
  b.graph()[gradient].storage = {logits};
  b.emit({.kind = VectorKind::cast, .over = logits, .instructions = 2}, {logits}, {gradient}).name =
      "loss_scale";
}

}  // namespace

const OperatorKind ops::cross_entropy{
    .name = "cross_entropy",
    .most_inputs = 3,
    .check = [](const Graph& graph, const Node& node) -> std::string {
      return graph[node.inputs[0]].rank() > 0 ? "" : "needs logits with an axis of classes";
    },
    .shard = [](Sharder& s) { s.finish_sum(0); },
    .expand = expand_cross_entropy,
    .differentiate = differentiate_cross_entropy,
    .work =
        [](const Graph&, const Node& node) {
          return VectorWork{.kind = VectorKind::cross_entropy,
                            .over = node.inputs[0],
                            .instructions = 6,
                            .exponentials = 2,
                            .reductions = 2,
                            .row_axes = 1,
                            .extra_reads = 1,
                            .extra_writes = 1};
        }};

}  // namespace ridgesim
