// The parts of a vision or audio tower that an encoder of text lacks.

#include "workload/transformer.hpp"

namespace ridgesim {

TensorId TransformerBlock::tower_products(const char* name, TensorId x,
                                          const std::vector<TowerProduct>& products) {
  for (const TowerProduct& product : products) {
    const Extent rows{tokens_.symbol, tokens_.factor / product.merged};
    x = project_whole(name, part(x, {rows, product.inputs}, {0, -1}), Matrix::towers,
                      {product.outputs});
    if (&product != &products.back()) x = activate("activation", {x});
  }
  return x;
}

void TransformerBlock::tower_end() {
  TensorId x = 0;
  if (kind_.part == BlockKind::Part::stem) {
    graph_.first = true;
    if (tower_->positions > 0) weight({real(tower_->positions), hidden_}, wide_);
    x = tower_products("stem", graph_.add({{tokens_, hidden_}, wide_, Role::input}),
                       tower_->stem.value());
    x = pointwise("positions", Pointwise::add, {x});
  } else {
    x = tower_products("projector", norm("final_norm", input({tokens_, hidden_})),
                       tower_->projector.value());
  }
  graph_[x].leaves = true;
}

// A conformer's layer has a second MLP, a projection of the relative positions in a window, and a
// gated convolution.
TensorId TransformerBlock::conformer_parts(TensorId stream) {
  stream = add_to_stream(stream, feed_forward(norm("norm", stream)));
  const double reach = tower_->window > 0 ? real(tower_->window) : encoded_.positions;
  project_whole("relative_positions", part(stream, {{tokens_.symbol, reach}, hidden_}, {0, -1}),
                Matrix::towers, {hidden_});
  const Columns half{Matrix::towers, {hidden_, 1}};
  const TensorId inner =
      activate("convolution_gate", project("convolution_in", norm("norm", stream), {half, half}));
  const TensorId convolved = convolve({inner}, real(tower_->conformer)).front();
  return add_to_stream(stream, attention_out("convolution_out", convolved));
}

}  // namespace ridgesim
