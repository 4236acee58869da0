#include "graph/product.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace ridgesim {
namespace {

/// A product cannot add into the step's gradient unless the stack fuses the two, so it first writes
/// this micro-batch's.
void emit_weight_gradients(Backward& b, Ids reads) {
  Graph& graph = b.graph();
  const DType wide = graph[b.node().outputs.front()].type;
  Ids fresh;
  Ids totals;
  for (std::size_t input = 1; input < b.node().inputs.size(); ++input) {
    if (!b.wants(input)) continue;
    totals.push_back(b.gradient_for(input));
    fresh.push_back(graph.add(graph.like(totals.back(), wide)));
  }
  b.emit(Form::weight_gradient, std::move(reads), fresh).task = TaskKind::weights;

  double elements = 0;
  for (const TensorId id : totals) elements += graph[id].elements();
  const VectorWork work{.kind = VectorKind::add,
                        .motif = Motif::accumulation,
                        .over = totals.front(),
                        .instructions = 1,
                        .widening = elements / graph[totals.front()].elements(),
                        .cold = true};
  fresh.insert(fresh.end(), totals.begin(), totals.end());
  Node& sum = b.emit(work, fresh, totals);
  sum.name = "accumulate";
  sum.task = TaskKind::weights;
}

}  // namespace

void differentiate_product(Backward& b) {
  const Ids inputs = b.node().inputs;
  bool others = false;
  for (std::size_t input = 1; input < inputs.size(); ++input) others |= b.wants(input);
  // Asked for first, so that gathering it again overlaps the input's gradient.
  const TensorId first = others ? b.saved(inputs.front()) : 0;

  if (b.wants(0)) {
    Ids reads = b.incoming();
    for (std::size_t input = 1; input < inputs.size(); ++input)
      reads.push_back(b.saved(inputs[input]));
    b.emit(Form::input_gradient, reads, {b.gradient_for(0)});
  }
  if (!others) return;
  Ids reads = b.incoming();
  reads.push_back(first);
  if (b.graph()[inputs[1]].role == Role::weight) {
    emit_weight_gradients(b, reads);
    return;
  }
  Ids gradients;
  for (std::size_t input = 1; input < inputs.size(); ++input) {
    if (b.wants(input)) gradients.push_back(b.gradient_for(input));
  }
  b.emit(Form::weight_gradient, reads, gradients);
}

Product typed_product(const Binding& b) {
  const DType type = b.node.keys.dtype;
  const Tensor& weight = b.operand(1);
  // A product cannot read weights wider than its type, so it reads a cast copy.
  return {.dtype = type,
          .weight_dtype = bits(weight.type) > bits(type) ? type : weight.type,
          .output_dtype = b.result().type,
          .sparse = weight.sparse,
          .warm_input = true,
          .weight_bits = bits(weight.type) > bits(type) ? 0 : weight.stored_bits};
}

Product in_form(Product p, const Binding& b) {
  p.precise = b.node.form != Form::forward && bits(p.dtype) < 16;
  if (b.node.form == Form::input_gradient) std::swap(p.n, p.k);
  if (b.node.form != Form::weight_gradient) return p;
  std::swap(p.m, p.k);
  p.weight_dtype = p.dtype;
  p.weight_bits = 0;
  p.uneven = p.warm_input = false;
  p.accumulate = b.node.keys.accumulates;
  p.output_dtype = b.graph[b.node.outputs.front()].type;
  return p;
}

void add_product(const Binding& b, const Product& product, Flops flops, Works& works) {
  if (flops.positive()) works.push_back({product, flops * b.node.useful, flops * b.node.useful});
}

std::string shape_text(const Tensor& tensor) {
  std::vector<std::string> lengths;
  for (const Extent& extent : tensor.shape)
    lengths.push_back(fmt::format("{:.12g}", extent.factor));
  return "[" + join(lengths) + "]";
}

}  // namespace ridgesim
