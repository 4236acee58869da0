// A linear-attention or state-space mixer.

#include "workload/transformer.hpp"

namespace ridgesim {

Ids TransformerBlock::convolve(const Ids& inputs, double taps) {
  const bool causal = tower_ == nullptr;
  Ids reads;
  Ids outputs;
  for (const TensorId x : inputs) {
    const Shape shape = graph_[x].shape;
    reads.push_back(x);
    reads.push_back(weight({shape[1], shape[2], taps}, wide_));
    reads.push_back(
        graph_.add({{shape[1], shape[2], causal ? taps - 1 : 0}, DType::bf16, Role::state}));
    outputs.push_back(graph_.add(graph_.like(x)));
  }
  graph_.append(ops::short_convolution, "convolution", reads, outputs).keys.mask.causal = causal;
  return outputs;
}

TensorId TransformerBlock::recurrence(TensorId x) {
  const Recurrence& r = model_.recurrent;
  const double heads = real(r.heads);
  const double width = real(r.head_dim);
  const bool low_rank = r.gate_rank > 0;
  std::vector<Columns> columns{{Matrix::recurrent_in, {heads, width}},
                               {Matrix::recurrent_in, {real(r.groups), 2 * real(r.state)}}};
  if (r.gates > 0) columns.push_back({Matrix::recurrent_gates, {heads, real(r.gates)}});
  if (!low_rank) columns.push_back({Matrix::recurrent_in, {heads, width}});
  const Ids made = project("recurrent_in", x, columns);

  TensorId output_gate = made.back();
  TensorId decay = r.gates > 0 ? made[2] : part(made[0], {tokens_, heads, 0}, {0, 1, -1});
  if (low_rank) {
    const auto through_rank = [&](double outputs) {
      const TensorId low =
          project_whole("gate_down", x, Matrix::recurrent_gates, {real(r.gate_rank)});
      return project("gate_up", low, {{Matrix::recurrent_gates, {heads, outputs}}}).front();
    };
    output_gate = through_rank(width);
    decay = pointwise("decay", Pointwise::multiply, {through_rank(real(r.state)), decay});
  }

  Ids inputs{made[0], made[1]};
  if (r.conv > 1) inputs = convolve(inputs, real(r.conv));
  inputs.push_back(decay);
  inputs.push_back(graph_.add({{heads, width, real(r.state)}, r.state_dtype, Role::state}));
  const TensorId scanned = graph_.apply(ops::recurrence, "scan", inputs, graph_.like(made[0]));
  return project("recurrent_out", activate("recurrent_gate", {output_gate, scanned}),
                 {{Matrix::recurrent_out, {hidden_}}}, {.contracted = 2, .ends_branch = true})
      .front();
}

}  // namespace ridgesim
