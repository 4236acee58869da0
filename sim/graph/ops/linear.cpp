// x W, for one input and one or more weights: [rows..., k...] -> [rows..., n...] for each. The
// inputs are x and then, for each output, its weight and perhaps a bias, which has one axis.

#include <fmt/format.h>

#include <algorithm>

#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_linear(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  const Tensor& y = graph[node.outputs[0]];
  if (x.rank() < 1 || x.rank() != y.rank() || x.span(0, x.rank() - 1) != y.span(0, y.rank() - 1))
    return fmt::format("must be the input's {} but for the last length", shape_text(x));
  const Tensor& weight = graph[node.inputs[1]];
  if (node.inputs.size() > 2) {
    const Tensor& bias = graph[node.inputs[2]];
    if (bias.role == Role::weight && bias.span(0, bias.rank()) > y.axis(-1).factor)
      return fmt::format("needs a bias of {:.12g}, and that is {}", y.axis(-1).factor,
                         shape_text(bias));
  }
  if (weight.span(0, weight.rank()) == x.axis(-1).factor * y.axis(-1).factor) return "";
  return fmt::format("needs a weight of {:.12g} x {:.12g}, and that is {}", x.axis(-1).factor,
                     y.axis(-1).factor, shape_text(weight));
}

bool is_bias(Sharder& s, std::size_t input) { return input > 1 && s.input(input).rank() < 2; }

/// Each rank makes some of the outputs from all of the inputs.
void cut_columns(Sharder& s, int first_column) {
  s.share_among_ranks(0);
  double all = 0;
  double own = 0;
  std::size_t input = 1;
  for (std::size_t index = 0; index < s.node().outputs.size(); ++index) {
    Tensor& y = s.output(index);
    const double columns = y.span(first_column, y.rank());
    const double share = s.share_of(y.axis(first_column).factor);
    Sharder::cut(y, {Split::Kind::features, first_column, share});
    do {
      s.cut_weight(input++, columns, share);
    } while (input < s.node().inputs.size() && is_bias(s, input));
    all += columns;
    own += columns * share;
  }
  s.does(own / all);
}

/// Each rank has some of the inputs, and makes a term of every output.
void cut_rows(Sharder& s, int first_column) {
  const Tensor& x = s.input(0);
  const double share = x.split.share;
  const double rows = std::round(x.span(first_column, x.rank()) / share);
  for (std::size_t input = 1; input < s.node().inputs.size(); ++input) {
    if (!is_bias(s, input)) s.cut_weight(input, rows, share);
  }
  for (std::size_t index = 0; index < s.node().outputs.size(); ++index)
    s.output(index).split = {Split::Kind::partial};
  s.does(share);
}

// Megatron's scheme: a product whose input is whole is cut by columns, and the next, whose input
// is then split, by rows.
void shard_linear(Sharder& s) {
  if (s.mesh().tp == 1) return;
  s.finish_sum(0);
  if (s.input(1).role != Role::weight) sharding::replicate(s);
  const Split held = s.input(0).split;
  const int first_column = s.input(0).rank() - s.node().keys.contracted;
  if (held.sliced() && held.axis >= first_column) {
    cut_rows(s, first_column);
  } else if (!s.node().keys.replicated && held.kind != Split::Kind::features &&
             s.input(1).role == Role::weight) {
    cut_columns(s, first_column);
  } else {
    for (std::size_t index = 0; index < s.node().outputs.size(); ++index)
      Sharder::cut(s.output(index), held);
    s.does(held.share);
  }
}

void bind_linear(const Binding& b, Works& works) {
  const Tensor& x = b.operand(0);
  const int first_column = x.rank() - b.node.keys.contracted;
  const double rows = x.rows(b.node.keys.contracted, b.sizes);
  Product p = typed_product(b);
  p.m = std::max(1.0, rows);
  p.k = x.span(first_column, x.rank());
  p.n = 0;
  for (const TensorId id : b.results()) p.n += b.graph[id].span(first_column, b.graph[id].rank());
  add_product(b, in_form(p, b), Flops{2 * rows * p.n * p.k}, works);
}

}  // namespace

const OperatorKind ops::linear{.name = "linear",
                               .least_inputs = 2,
                               .most_inputs = 3,
                               .weighted = true,
                               .check = check_linear,
                               .shard = shard_linear,
                               .differentiate = differentiate_product,
                               .bind = bind_linear};

}  // namespace ridgesim
