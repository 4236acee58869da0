// Reading and writing by index. The first input is the table, of which only the indexed part is
// touched.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

VectorWork indexed_work(TensorId moved) {
  return {.kind = VectorKind::copy, .over = moved, .cold = true};
}

/// Each rank holds some rows of an embedding, and has zeros for the others.
void shard_gather(Sharder& s) {
  sharding::replicate(s);
  const Tensor& table = s.input(0);
  if (table.role != Role::weight || table.rank() != 2 || s.mesh().tp == 1) return;
  const double rows = table.axis(0).factor;
  if (rows < real(s.mesh().tp)) return;
  s.cut_weight(0, rows, s.share_of(rows));
  s.output().split = {Split::Kind::partial};
}

/// The kernel reads a view of the table that is as large as its output.
void expand_gather(Graph& graph, const Node& node, const Fusion&) {
  Tensor rows = graph.like(node.outputs[0]);
  Node own = node;
  own.inputs[0] = graph.apply(ops::arrange, "", {node.inputs[0]}, rows);
  graph.nodes.push_back(own);
}

void differentiate_scatter(Backward& b) {
  const std::size_t values = b.node().inputs.size() - 1;
  b.pass_through(0);
  if (!b.wants(values)) return;
  VectorWork work = indexed_work(b.node().inputs[values]);
  work.extra_reads = 1;
  b.emit(work, {}, {b.gradient_for(values)}).after = b.incoming();
}

}  // namespace

const OperatorKind ops::gather{
    .name = "gather",
    .least_inputs = 2,
    .most_inputs = 9,
    .shard = shard_gather,
    .expand = expand_gather,
    .differentiate = [](Backward& b) { b.emit_like_forward({}); },
    .work = [](const Graph&, const Node& node) { return indexed_work(node.outputs[0]); }};

// It copies its target, as it does when it is not done in place.
const OperatorKind ops::scatter{
    .name = "scatter",
    .most_inputs = 10,
    .shard = sharding::replicate,
    .differentiate = differentiate_scatter,
    .work = [](const Graph&, const Node& node) { return indexed_work(node.outputs[0]); }};

}  // namespace ridgesim
