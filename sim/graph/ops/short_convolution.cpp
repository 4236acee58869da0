// A causal convolution of each channel over its last few tokens, and then a SiLU. For each output
// the inputs are x [tokens, heads, width], the weights [heads, width, taps], and the last taps - 1
// values that a sequence keeps.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

constexpr std::size_t inputs_for_each_output = 3;

void shard_short_convolution(Sharder& s) {
  for (std::size_t index = 0; index < s.node().outputs.size(); ++index) {
    const std::size_t first = index * inputs_for_each_output;
    const Split split = s.input(first).split;
    Sharder::cut(s.output(index), split);
    if (split.kind != Split::Kind::features) continue;
    for (const std::size_t held : {first + 1, first + 2})
      Sharder::cut(s.input(held), {split.kind, 0, split.share});
  }
}

void differentiate_short_convolution(Backward& b) {
  Ids reads = b.incoming();
  for (std::size_t first = 0; first < b.node().inputs.size(); first += inputs_for_each_output)
    reads.push_back(b.node().inputs[first]);
  b.emit(Form::input_gradient, reads, b.wanted_gradients());
}

// A prompt's window stays in registers. Each decoding sequence reads its state and writes it back.
void bind_short_convolution(const Binding& b, Works& works) {
  const Tensor& x = b.operand(0);
  const double tokens = x.rows(2, b.sizes);
  if (tokens == 0) return;
  double channels = 0;
  for (const TensorId id : b.results()) channels += b.graph[id].span(1, 3);
  const double taps = b.operand(1).axis(2).factor;
  const bool causal = b.node.keys.mask.causal;
  const double state = causal ? (taps - 1) * b.sizes[Symbol::decoders] / tokens : 0;
  constexpr double silu_instructions = 3;
  // The gradient makes the sum again, and then one for the inputs and one for the weights.
  const bool forward = b.node.form == Form::forward;
  const VectorRecipe recipe{.reads = (forward ? 1 : 2) + state + taps / tokens,
                            .writes = 1 + state,
                            .instructions = (forward ? 1 : 3) * (taps + silu_instructions),
                            .exponentials = 2};
  works.push_back({VectorOp{.kind = VectorKind::gelu,
                            .rows = std::max(1.0, tokens),
                            .cols = channels,
                            .dtype = x.type,
                            .output_dtype = x.type,
                            .recipe = recipe}});
}

}  // namespace

const OperatorKind ops::short_convolution{.name = "short_convolution",
                                          .shard = shard_short_convolution,
                                          .differentiate = differentiate_short_convolution,
                                          .bind = bind_short_convolution};

}  // namespace ridgesim
