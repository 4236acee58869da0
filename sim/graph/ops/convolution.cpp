// x [samples, channels, positions...] with a weight [outputs, inputs / groups, taps...], whose
// first two axes change places if it is transposed. It runs as a product whose rows are windows of
// x.

#include <fmt/format.h>

#include <algorithm>

#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_convolution(const Graph& graph, const Node& node) {
  const Tensor& x = graph[node.inputs[0]];
  const Tensor& weight = graph[node.inputs[1]];
  const Tensor& y = graph[node.outputs[0]];
  if (x.rank() < 3 || weight.rank() != x.rank() || y.rank() != x.rank())
    return "needs its input, its weight and itself to have the same number of axes, at least 3";
  const Tensor& whole = node.keys.transposed ? x : y;
  const Tensor& grouped = node.keys.transposed ? y : x;
  if (weight.axis(0).factor == whole.axis(1).factor &&
      weight.axis(1).factor * node.keys.groups == grouped.axis(1).factor)
    return "";
  return fmt::format("has channels that do not agree with the input {}, the weight {} and groups",
                     shape_text(x), shape_text(weight));
}

/// One side of a convolution, for one group.
struct Image {
  double positions;
  double channels;
};

void bind_convolution(const Binding& b, Works& works) {
  const double groups = b.node.keys.groups;
  const auto image = [&](const Tensor& tensor) {
    const double channels = tensor.axis(1).factor;
    return Image{tensor.elements(b.sizes) / channels, channels / groups};
  };
  Image from = image(b.operand(0));
  Image to = image(b.result());
  const double taps = b.operand(1).span(2, b.operand(1).rank());
  const double windows = b.node.keys.transposed ? from.positions : to.positions;
  const double products = windows * taps * from.channels * to.channels;
  const Flops flops{2 * groups * products};
  if (b.node.form == Form::input_gradient) std::swap(from, to);

  // With one channel in a group there is no sum over channels for a tensor unit to do.
  if (groups > 1 && std::min(from.channels, to.channels) == 1) {
    const double outputs = to.positions * to.channels;
    const bool of_weights = b.node.form == Form::weight_gradient;
    const double inputs = from.positions * from.channels / outputs;
    const VectorOp op{.rows = std::max(1.0, outputs),
                      .cols = groups,
                      .dtype = b.result().type,
                      .output_dtype = b.result().type,
                      .recipe = VectorRecipe{.reads = inputs + (of_weights ? 1 : 0),
                                             .writes = of_weights ? 0.0 : 1.0,
                                             .instructions = products / outputs}};
    works.push_back({op, flops * b.node.useful, flops * b.node.useful});
    return;
  }

  Product p = typed_product(b);
  p.batch = groups;
  p.n = to.channels;
  p.m = std::max(1.0, b.node.form == Form::weight_gradient ? windows : to.positions);
  p.k = std::max(1.0, products / (p.m * p.n));
  p.input_overlap = std::max(1.0, p.m * p.k / (from.positions * from.channels));
  add_product(b, b.node.form == Form::weight_gradient ? in_form(p, b) : p, flops, works);
}

}  // namespace

const OperatorKind ops::convolution{.name = "convolution",
                                    .keys = "groups transposed",
                                    .least_inputs = 2,
                                    .most_inputs = 3,
                                    .weighted = true,
                                    .check = check_convolution,
                                    .shard = sharding::replicate,
                                    .differentiate = differentiate_product,
                                    .bind = bind_convolution};

}  // namespace ridgesim
