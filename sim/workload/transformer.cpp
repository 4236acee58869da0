#include "workload/transformer.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

Symbol tokens_in(BlockKind::Part part) {
  if (part == BlockKind::Part::head) return Symbol::logits;
  return part == BlockKind::Part::encoder_layer ? Symbol::source_tokens : Symbol::tokens;
}

double length_of(const Shape& shape) { return Tensor{shape}.elements(); }

}  // namespace

TransformerBlock::TransformerBlock(const Model& model, const GraphOptions& options,
                                   const BlockKind& kind)
    : model_(model),
      options_(options),
      kind_(kind),
      wide_(options.precision.activations),
      hidden_(real(model.hidden)),
      tokens_(tokens_in(kind.part)) {}

Graph TransformerBlock::build() {
  graph_.title = title_of(kind_);
  if (kind_.part == BlockKind::Part::embedding) {
    embedding();
  } else if (kind_.part == BlockKind::Part::head) {
    head();
  } else {
    layer();
  }
  return std::move(graph_);
}

void TransformerBlock::embedding() {
  graph_.first = true;
  if (model_.positions > 0) weight({real(model_.positions), hidden_}, wide_);
  TensorId x = 0;
  if (model_.patch_features > 0) {
    x = graph_.add({{tokens_, real(model_.patch_features)}, wide_, Role::input});
    x = project("patch_embedding", x, {{hidden_}}, {.replicated = true}).front();
  } else {
    const TensorId table = weight({real(model_.vocab), word_width()}, options_.precision.head);
    const TensorId words = graph_.add(
        {.shape = {tokens_}, .type = DType::fp32, .role = Role::input, .integral = true});
    x = graph_.apply(ops::gather, "embedding", {table, words}, activation({tokens_, word_width()}));
    if (model_.embedding_width > 0)
      x = project("embedding_projection", x, {{hidden_}}, {.replicated = true}).front();
  }
  graph_[x].leaves = true;
}

void TransformerBlock::head() {
  TensorId x = norm("final_norm", input(Symbol::logits));
  if (model_.head_transform)
    x = project("head_transform", x, {{hidden_}}, {.replicated = true}).front();
  if (model_.embedding_width > 0)
    x = project("head_projection", x, {{word_width()}}, {.replicated = true}).front();

  const double words = real(model_.vocab);
  const TensorId table = weight({word_width(), words}, options_.precision.head);
  graph_[table].borrowed = model_.tied_embeddings;
  const TensorId logits = linear("head", {x, table}, {words}, options_.head_compute(), {});
  if (options_.training) {
    const TensorId loss = graph_.apply(ops::cross_entropy, "loss", {logits}, activation({}));
    graph_[loss].returned = true;
  } else if (model_.architecture != Architecture::encoder) {
    graph_.apply(ops::sample, "sample", {logits}, activation({tokens_}));
  }
}

void TransformerBlock::layer() {
  graph_.layer = graph_.glued = true;
  const auto finished = [&](TensorId branch) {
    return model_.post_norms ? norm("post_norm", branch) : branch;
  };
  const bool mixes = kind_.mixer != Mixer::none;
  const bool parallel = model_.parallel_block && mixes && kind_.feed_forward == FeedForward::dense;

  TensorId stream = input(tokens_.symbol);
  if (parallel) {
    const TensorId x = norm("norm", stream);
    const TensorId mixed = finished(mixer(x));
    const TensorId fed = finished(feed_forward(x));
    stream = add_to_stream(stream, pointwise("branch_sum", Pointwise::add, {mixed, fed}));
  } else if (mixes) {
    stream = add_to_stream(stream, finished(mixer(norm("norm", stream))));
  }
  if (model_.architecture == Architecture::encoder_decoder && kind_.part == BlockKind::Part::layer)
    stream = add_to_stream(stream, cross_attention(norm("norm", stream)));
  if (!parallel && kind_.feed_forward != FeedForward::none)
    stream = add_to_stream(stream, finished(feed_forward(norm("norm", stream))));
  graph_[stream].leaves = true;
}

TensorId TransformerBlock::input(Symbol tokens) {
  return graph_.add({.shape = {tokens, hidden_},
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

TensorId TransformerBlock::matrix(const Shape& shape, DType type) {
  const TensorId id = weight(shape, type);
  graph_[id].sparse = options_.sparse;
  graph_[id].matrix = graph_.layer;
  return id;
}

TensorId TransformerBlock::adapter(const Shape& shape) {
  const TensorId id = matrix(shape, wide_);
  graph_[id].needs_gradient = true;
  return id;
}

TensorId TransformerBlock::linear(const char* name, const Ids& inputs, const Shape& columns,
                                  DType type, Projection how) {
  Shape shape{graph_[inputs.front()].axis(0)};
  shape.insert(shape.end(), columns.begin(), columns.end());
  return graph_.apply(ops::linear, name, inputs, activation(shape),
                      {.dtype = type, .contracted = how.contracted, .replicated = how.replicated});
}

// The projections of one input share an adapter's first matrix.
Ids TransformerBlock::project(const char* name, TensorId x, std::initializer_list<Shape> columns,
                              Projection how) {
  const double inputs = graph_[x].span(1, graph_[x].rank());
  Ids outputs;
  for (const Shape& own : columns) {
    Ids reads{x, matrix({inputs, length_of(own)}, options_.precision.weights)};
    if (model_.bias) reads.push_back(weight({length_of(own)}, wide_));
    outputs.push_back(linear(name, reads, own, options_.precision.compute, how));
  }
  if (!adapts()) return outputs;

  const double rank = real(options_.lora_rank);
  const TensorId low =
      linear("lora_down", {x, adapter({inputs, rank})}, {rank}, wide_, {how.contracted, true});
  const bool whole = how.replicated || how.ends_branch;
  TensorId* output = outputs.data();
  for (const Shape& own : columns) {
    const TensorId change =
        linear("lora_up", {low, adapter({rank, length_of(own)})}, own, wide_, {1, whole});
    *output = pointwise("lora_sum", Pointwise::add, {*output, change});
    ++output;
  }
  return outputs;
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

TensorId TransformerBlock::add_to_stream(TensorId stream, TensorId branch) {
  if (options_.dropout) branch = pointwise("dropout", Pointwise::dropout, {branch});
  return pointwise("residual", Pointwise::add, {stream, branch});
}

ModelGraph transformer_graph(const Model& model, const GraphOptions& options) {
  ModelGraph graph;
  std::vector<BlockKind> kinds;
  for (const BlockKind& block : block_sequence(model, options.frozen_layers)) {
    const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, block) - kinds.begin());
    if (kind == kinds.size()) {
      kinds.push_back(block);
      graph.blocks.push_back(TransformerBlock(model, options, block).build());
    }
    if (graph.sequence.empty() || graph.sequence.back().kind != kind)
      graph.sequence.push_back({kind, 0});
    ++graph.sequence.back().count;
  }
  return graph;
}

}  // namespace ridgesim
