// Weights, and the small operators that every part of a block uses.

#include "workload/transformer.hpp"

namespace ridgesim {
namespace {

double length_of(const Shape& shape) { return Tensor{shape}.elements(); }

}  // namespace

TensorId TransformerBlock::input(const Shape& shape) {
  return graph_.add({.shape = shape,
                     .type = wide_,
                     .role = Role::input,
                     .needs_gradient = options_.training && !kind_.frozen});
}

TensorId TransformerBlock::weight(const Shape& shape, DType type) {
  return graph_.add({.shape = shape,
                     .type = type,
                     .role = Role::weight,
                     .needs_gradient = options_.training && !kind_.frozen && !adapts()});
}

MatrixTypes TransformerBlock::types(Matrix which) const {
  return types_of(whole_, tower_ != nullptr ? Matrix::towers : which, kind_.stored_like,
                  options_.precision, options_.checkpoint, options_.offered);
}

TensorId TransformerBlock::stored(const Shape& shape, Matrix which) {
  const MatrixTypes format = types(which);
  const TensorId id = weight(shape, format.weights);
  graph_[id].stored_bits = format.bits;
  matrices_[which] += length_of(shape);
  return id;
}

TensorId TransformerBlock::matrix(const Shape& shape, Matrix which) {
  const TensorId id = stored(shape, which);
  graph_[id].sparse = options_.sparse;
  graph_[id].matrix = graph_.layer;
  return id;
}

TensorId TransformerBlock::adapter(const Shape& shape) {
  const TensorId id = weight(shape, wide_);
  graph_[id].needs_gradient = true;
  graph_[id].matrix = graph_.layer;
  return id;
}

bool TransformerBlock::has_bias(Matrix which) const {
  using enum Matrix;
  if (which == query || which == key || which == value) return model_.bias || model_.qkv_bias;
  if (which == attention_out) return model_.bias || model_.out_bias;
  return model_.bias || (model_.mlp_bias && which >= mlp && which <= experts_down);
}

TensorId TransformerBlock::linear(std::string_view name, const Ids& inputs, const Shape& columns,
                                  DType type, Projection how) {
  Shape shape{graph_[inputs.front()].axis(0)};
  shape.insert(shape.end(), columns.begin(), columns.end());
  return graph_.apply(ops::linear, std::string(name), inputs, activation(shape),
                      {.dtype = type, .contracted = how.contracted, .replicated = how.replicated});
}

// The projections of one input share an adapter's first matrix.
Ids TransformerBlock::project(std::string_view name, TensorId x,
                              const std::vector<Columns>& columns, Projection how) {
  const double inputs = graph_[x].span(1, graph_[x].rank());
  Ids outputs;
  for (const auto& [which, shape] : columns) {
    Ids reads{x, matrix({inputs, length_of(shape)}, which)};
    if (has_bias(which)) reads.push_back(weight({length_of(shape)}, wide_));
    outputs.push_back(linear(name, reads, shape, types(which).compute, how));
  }
  if (!adapts()) return outputs;

  const double rank = real(options_.lora_rank);
  const TensorId low =
      linear("lora_down", {x, adapter({inputs, rank})}, {rank}, wide_, {how.contracted, true});
  const bool whole = how.replicated || how.ends_branch;
  TensorId* output = outputs.data();
  for (const auto& [which, shape] : columns) {
    const TensorId change =
        linear("lora_up", {low, adapter({rank, length_of(shape)})}, shape, wide_, {1, whole});
    *output = pointwise("lora_sum", Pointwise::add, {*output, change});
    ++output;
  }
  return outputs;
}

TensorId TransformerBlock::project_whole(std::string_view name, TensorId x, Matrix which,
                                         const Shape& columns) {
  return project(name, x, {{which, columns}}, {.replicated = true}).front();
}

TensorId TransformerBlock::norm(const char* name, TensorId x, double gains) {
  const bool centres = model_.norm == Norm::layernorm && gains == 0;
  const double width = gains > 0 ? gains : hidden_;
  Ids inputs{x, weight({width}, wide_)};
  if (centres && model_.bias) inputs.push_back(weight({width}, wide_));
  return graph_.apply(centres ? ops::layernorm : ops::rmsnorm, name, inputs, graph_.like(x),
                      {.axes = {graph_[x].rank() - 1}}, Tag::norm);
}

TensorId TransformerBlock::pointwise(const char* name, Pointwise function, const Ids& inputs,
                                     Tag tag) {
  return graph_.apply(ops::elementwise, name, inputs, graph_.like(inputs.front()),
                      {.function = function}, tag);
}

TensorId TransformerBlock::rotate(TensorId x) {
  return model_.rope ? graph_.apply(ops::rope, "rope", {x}, graph_.like(x)) : x;
}

TensorId TransformerBlock::part(TensorId whole, const Shape& shape, const Axes& axes) {
  return graph_.apply(ops::arrange, "", {whole}, activation(shape), {.axes = axes});
}

}  // namespace ridgesim
