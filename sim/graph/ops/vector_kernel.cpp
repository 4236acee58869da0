// One kernel on the vector units: an operator, a gradient, or several that were fused.

#include <algorithm>

#include "graph/operators.hpp"

namespace ridgesim {
namespace {

void bind_vector_kernel(const Binding& b, Works& works) {
  const VectorWork& work = b.node.keys.work;
  const Tensor& over = b.graph[work.over];
  const double elements = over.elements(b.sizes) * work.widening;
  if (elements == 0) return;
  // Without rows of its own it takes a token's values as a row, or else the last axis.
  const bool by_token = over.rank() > 0 && !over.axis(0).fixed();
  const int usual_axes = by_token ? over.rank() - 1 : std::min(1, over.rank());
  const int row_axes = work.row_axes > 0 ? work.row_axes : usual_axes;
  const double cols = std::max(1.0, over.span(over.rank() - row_axes, over.rank(), b.sizes) *
                                        work.widening / work.row_pieces);

  const DType type = over.type;
  const auto passes = [&](const Ids& ids) {
    Bytes moved;
    for (const TensorId id : ids) moved += b.graph[id].bytes(b.sizes);
    return moved / (elements * size_of(type));
  };
  constexpr double fill = 1e-3;  // Even a kernel that only writes must load something.
  const VectorRecipe recipe{std::max(fill, passes(b.node.inputs) + work.extra_reads),
                            passes(b.node.outputs) + work.extra_writes, work.instructions,
                            work.exponentials, work.reductions};
  works.push_back({VectorOp{.kind = work.kind,
                            .rows = std::max(1.0, elements / cols),
                            .cols = cols,
                            .dtype = type,
                            .output_dtype = type,
                            .warm = !work.cold,
                            .recipe = recipe}});
}

}  // namespace

const OperatorKind ops::vector_kernel{
    .name = "vector",
    .work = [](const Graph&, const Node& node) { return node.keys.work; },
    .bind = bind_vector_kernel};

}  // namespace ridgesim
