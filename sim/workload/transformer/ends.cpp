// What comes before a model's layers and after them.

#include "workload/transformer.hpp"

namespace ridgesim {
namespace {

Tensor token_ids(Extent tokens) {
  return {.shape = {tokens}, .type = DType::fp32, .role = Role::input, .integral = true};
}

}  // namespace

void TransformerBlock::embedding() {
  graph_.first = true;
  if (model_.positions > 0) weight({real(model_.positions), hidden_}, wide_);
  if (model_.speech.bands > 0) speech_stem();
  TensorId x = 0;
  if (model_.patch_features > 0) {
    x = graph_.add({{tokens_, real(model_.patch_features)}, wide_, Role::input});
    x = project_whole("patch_embedding", x, Matrix::layers, {hidden_});
  } else {
    const TensorId table = stored({real(model_.vocab), word_width()}, Matrix::embedding);
    const TensorId words = graph_.add(token_ids(tokens_));
    x = graph_.apply(ops::gather, "embedding", {table, words}, activation({tokens_, word_width()}));
    if (model_.embedding_width > 0)
      x = project_whole("embedding_projection", x, Matrix::layers, {hidden_});
    if (model_.layer_inputs.width > 0) layer_embedding(words, x);
  }
  x = spread_streams(x);
  graph_[x].leaves = true;
}

// Two convolutions of three taps, of which the second halves the frames.
void TransformerBlock::speech_stem() {
  constexpr double taps = 3;
  weight({real(model_.speech.positions), hidden_}, wide_);
  TensorId x = graph_.add(
      {{{Symbol::source_tokens, 2}, taps * real(model_.speech.bands)}, wide_, Role::input});
  x = activate("stem_activation", {project_whole("stem", x, Matrix::mixing, {hidden_})});
  x = part(x, {Symbol::source_tokens, taps * hidden_}, {0, -1});
  x = activate("stem_activation", {project_whole("stem", x, Matrix::mixing, {hidden_})});
  graph_[x].leaves = true;
}

void TransformerBlock::layer_embedding(TensorId words, TensorId x) {
  const LayerInputs& inputs = model_.layer_inputs;
  const double width = real(inputs.width) * real(model_.depth());
  const TensorId table =
      stored({real(inputs.vocab > 0 ? inputs.vocab : model_.vocab), width}, Matrix::embedding);
  const TensorId looked_up =
      graph_.apply(ops::gather, "layer_embedding", {table, words}, activation({tokens_, width}));
  const TensorId projected =
      norm("layer_input_norm", project_whole("layer_inputs", x, Matrix::mixing, {width}),
           real(inputs.width));
  const TensorId sum = pointwise("layer_input_sum", Pointwise::add, {projected, looked_up});
  graph_[sum].leaves = true;
}

void TransformerBlock::head() {
  TensorId x = norm("final_norm", gather_streams(input(all_streams())));
  if (model_.head_transform) x = project_whole("head_transform", x, Matrix::layers, {hidden_});
  if (model_.embedding_width > 0)
    x = project_whole("head_projection", x, Matrix::layers, {word_width()});

  if (model_.head != Head::words) {
    if (model_.head != Head::none)
      x = linear("head", {x, weight({word_width(), real(model_.labels)}, wide_)},
                 {real(model_.labels)}, wide_, {.replicated = true});
    if (options_.training) x = graph_.apply(ops::cross_entropy, "loss", {x}, activation({}));
    graph_[x].returned = true;
    return;
  }
  const double words = real(model_.vocab);
  const TensorId table = stored({word_width(), words}, Matrix::head);
  graph_[table].borrowed = model_.tied_embeddings;
  predict(x, table, words);
  // Each prediction layer's output goes through the same head, and has a loss of its own.
  const bool predicts = options_.training && model_.generates();
  for (Count ahead = 0; predicts && ahead < model_.prediction.layers; ++ahead)
    predict(input({tokens_, word_width()}), table, words);
}

void TransformerBlock::predict(TensorId x, TensorId table, double outputs) {
  const TensorId logits = linear("head", {x, table}, {outputs}, types(Matrix::head).compute, {});
  if (options_.training) {
    const TensorId loss = graph_.apply(ops::cross_entropy, "loss", {logits}, activation({}));
    graph_[loss].returned = true;
  } else if (model_.generates()) {
    graph_.apply(ops::sample, "sample", {logits}, activation({tokens_}));
  }
}

// A prediction layer starts from the state of one token and the embedding of the next.
TensorId TransformerBlock::join_next_token(TensorId stream) {
  const TensorId table = stored({real(model_.vocab), word_width()}, Matrix::embedding);
  graph_[table].borrowed = true;
  const TensorId next =
      graph_.apply(ops::gather, "embedding", {table, graph_.add(token_ids(tokens_))},
                   activation({tokens_, hidden_}));
  const Ids halves{norm("join_norm", part(stream, {tokens_, hidden_}, {0, -1})),
                   norm("join_norm", next)};
  const TensorId both = mix("join", halves, {tokens_, 2 * hidden_}, 0);
  const TensorId joined = project_whole("join_projection", both, Matrix::mixing, {hidden_});
  return streams() > 1 ? mix("join", {joined, stream}, all_streams(), 1) : joined;
}

}  // namespace ridgesim
