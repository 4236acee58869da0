// A layer: its branches, and how they read and add to the residual streams.

#include "workload/transformer.hpp"

namespace ridgesim {

TensorId TransformerBlock::mix(const char* name, const Ids& inputs, const Shape& shape,
                               double terms) {
  return graph_.apply(ops::mix, name, inputs, activation(shape), {.groups = terms});
}

TensorId TransformerBlock::add_to_stream(TensorId stream, TensorId branch) {
  if (options_.dropout) branch = pointwise("dropout", Pointwise::dropout, {branch});
  return pointwise("residual", Pointwise::add, {stream, branch});
}

// With hyper-connections, a small projection of all the streams gives the weights with which the
// branch reads them, adds to them, and has them mixed with one another.
template <class Branch>
TensorId TransformerBlock::add_branch(TensorId stream, const Branch& branch) {
  if (streams() == 1 || model_.streams.mixing != StreamMixing::branch)
    return add_to_stream(stream, branch(norm("norm", stream)));
  const TensorId weights =
      project_whole("stream_weights", stream, Matrix::mixing, {(2 + streams()) * streams()});
  const TensorId x = mix("read_streams", {stream, weights}, {tokens_, hidden_}, 1);
  return mix("write_streams", {stream, branch(norm("norm", x)), weights}, all_streams(),
             streams() + 1);
}

TensorId TransformerBlock::low_rank_residual(TensorId x) {
  const TensorId low =
      project_whole("residual_down", x, Matrix::mixing, {real(model_.residual_rank)});
  return norm("post_norm", project_whole("residual_up", low, Matrix::mixing, {hidden_}));
}

TensorId TransformerBlock::branches(TensorId stream) {
  const auto finished = [&](TensorId branch) {
    return model_.post_norms ? norm("post_norm", branch) : branch;
  };
  const auto mixed = [&](TensorId x) {
    const TensorId own = finished(mixer(x));
    if (model_.residual_rank == 0) return own;
    return pointwise("branch_sum", Pointwise::add, {own, low_rank_residual(x)});
  };
  const auto fed = [&](TensorId x) { return finished(feed_forward(x)); };
  const bool mixes = kind_.mixer != Mixer::none;
  const bool parallel = model_.parallel_block && mixes && kind_.feed_forward == FeedForward::dense;

  if (parallel) {
    stream = add_branch(stream, [&](TensorId x) {
      const TensorId first = mixed(x);
      return pointwise("branch_sum", Pointwise::add, {first, fed(x)});
    });
  } else if (mixes) {
    stream = add_branch(stream, mixed);
  }
  if (model_.architecture == Architecture::encoder_decoder && kind_.part == BlockKind::Part::layer)
    stream = add_branch(stream, [&](TensorId x) { return cross_attention(x); });
  if (!parallel && kind_.feed_forward != FeedForward::none) stream = add_branch(stream, fed);
  return stream;
}

// The token's own embedding for this layer gates a small branch.
TensorId TransformerBlock::add_layer_input(TensorId stream) {
  const double width = real(model_.layer_inputs.width);
  const TensorId x = streams() > 1 ? part(stream, {tokens_, hidden_}, {0, -1}) : stream;
  const TensorId gate = project_whole("layer_input_gate", x, Matrix::mixing, {width});
  const TensorId scaled = activate("layer_input", {gate, input({tokens_, width})});
  const TensorId branch =
      norm("post_norm", project_whole("layer_input_up", scaled, Matrix::mixing, {hidden_}));
  return streams() > 1 ? mix("write_streams", {stream, branch}, all_streams(), 0)
                       : add_to_stream(stream, branch);
}

void TransformerBlock::layer() {
  graph_.layer = graph_.glued = true;
  TensorId stream = input(all_streams());
  if (kind_.part == BlockKind::Part::prediction_layer) stream = join_next_token(stream);
  if (tower_ != nullptr && tower_->conformer > 0) stream = conformer_parts(stream);

  if (streams() > 1 && model_.streams.mixing == StreamMixing::layer) {
    // AltUp predicts every stream from all of them, runs the layer on one, and corrects the rest.
    const auto active = [&](TensorId id) { return part(id, {tokens_, hidden_}, {0, -1}); };
    const TensorId weights = project_whole("stream_weights", norm("stream_norm", active(stream)),
                                           Matrix::mixing, {streams()});
    const TensorId predicted = mix("predict_streams", {stream, weights}, all_streams(), streams());
    stream =
        mix("correct_streams", {predicted, branches(active(predicted)), weights}, all_streams(), 2);
  } else {
    stream = branches(stream);
  }
  if (model_.layer_inputs.width > 0) stream = add_layer_input(stream);
  graph_[stream].leaves = true;
}

TensorId TransformerBlock::spread_streams(TensorId x) {
  if (streams() == 1) return x;
  Ids parts{x};
  if (model_.streams.mixing == StreamMixing::layer)
    parts.push_back(
        project_whole("stream_projection", x, Matrix::mixing, {(streams() - 1) * hidden_}));
  return mix("spread_streams", parts, all_streams(), 0);
}

TensorId TransformerBlock::gather_streams(TensorId all) {
  if (streams() == 1) return all;
  const TensorId terms =
      model_.streams.mixing == StreamMixing::branch
          ? project_whole("stream_weights", all, Matrix::mixing, {streams()})
          : project_whole("stream_projection",
                          part(all, {tokens_, (streams() - 1) * hidden_}, {0, -1}), Matrix::mixing,
                          {hidden_});
  return mix("read_streams", {all, terms}, {tokens_, hidden_}, 1);
}

}  // namespace ridgesim
