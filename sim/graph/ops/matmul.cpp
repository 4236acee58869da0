// A product of two activations: [..., m, k] [..., k, n] -> [..., m, n], with the leading axes
// broadcast. The products of unfused attention carry its mask, since the model needs only the
// scores that the mask leaves.

#include <fmt/format.h>

#include <algorithm>

#include "graph/mask.hpp"
#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_matmul(const Graph& graph, const Node& node) {
  const Tensor& a = graph[node.inputs[0]];
  const Tensor& b = graph[node.inputs[1]];
  const Tensor& c = graph[node.outputs[0]];
  if (std::min({a.rank(), b.rank(), c.rank()}) >= 2 && a.axis(-1).factor == b.axis(-2).factor &&
      c.axis(-2).factor == a.axis(-2).factor && c.axis(-1).factor == b.axis(-1).factor)
    return "";
  return fmt::format("is not the product of {} and {}; give [..., m, k] and [..., k, n]",
                     shape_text(a), shape_text(b));
}

/// Ranks can share the leading axes, such as heads. Any other split is undone.
void shard_matmul(Sharder& s) {
  for (const std::size_t index : {0U, 1U}) {
    s.finish_sum(index);
    const Tensor& operand = s.input(index);
    if (operand.transient() && operand.split.sliced() && operand.split.axis >= operand.rank() - 2)
      s.make_whole(index);
  }
  sharding::follow(s);
  s.does(s.output().split.share);
}

void bind_matmul(const Binding& b, Works& works) {
  const Tensor& left = b.operand(0);
  const double rows = b.result().rows(1, b.sizes);
  if (rows == 0) return;
  Product p = typed_product(b);
  p.warm_input = false;
  // Rows that meet the same right operand, as grouped query heads do, are one product.
  p.batch = std::max(1.0, b.operand(1).rows(2, b.sizes));
  p.m = std::max(1.0, rows / p.batch);
  p.k = left.axis(-1).at(b.sizes);
  p.n = b.result().axis(-1).at(b.sizes);
  const Flops all{2 * rows * p.n * p.k};
  // A matrix of weights on the left is read once, whatever the batch on the right.
  if (left.role == Role::weight && left.rank() == 2) {
    p.m = p.n * p.batch;
    p.n = left.axis(-2).factor;
    p.batch = 1;
    p.sparse = left.sparse;
    if (bits(left.type) < bits(p.weight_dtype)) p.weight_dtype = left.type;
  }
  if (!all.positive()) return;
  Work& work = works.emplace_back(Work{in_form(p, b), all * b.node.useful, all * b.node.useful});
  if (b.node.keys.axes.empty()) return;

  // `axes` names the side that holds the scores: 0 for the left operand and 1 for the result.
  const double keys = b.node.keys.axes.front() == 0 ? p.k : p.n;
  const Attention seen = masked(b.node.keys.mask, 1, left.axis(-2).at(b.sizes), keys);
  work.needed *= attended_pairs(seen) / (seen.q_len * keys);
  work.unmasked *= reach_of(seen) / keys;
}

}  // namespace

const OperatorKind ops::matmul{.name = "matmul",
                               .least_inputs = 2,
                               .most_inputs = 2,
                               .check = check_matmul,
                               .shard = shard_matmul,
                               .differentiate = differentiate_product,
                               .bind = bind_matmul};

}  // namespace ridgesim
