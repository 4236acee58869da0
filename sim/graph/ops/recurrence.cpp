// A linear-attention or Mamba-2 scan. Its inputs are the values [tokens, heads, width], the keys
// and queries [tokens, groups, 2 x state], the gates [tokens, heads, n], and the state [heads,
// width, state] that each sequence keeps.

#include <algorithm>

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

/// A scan needs whole sequences, so context ranks trade their tokens for some of the heads and
/// back.
void exchange_tokens_for_heads(Sharder& s) {
  const Exchange swap{MeshAxis::context, CollectiveOp::all_to_all, CollectiveOp::all_to_all};
  Node& node = s.node();
  const Ids moved(node.inputs.begin(), node.inputs.begin() + 3);
  std::vector<Tensor> arrived;
  for (const TensorId id : moved) arrived.push_back(s.graph().like(id));
  std::ranges::copy(s.exchange("cp_heads", swap, moved, arrived), node.inputs.begin());
  s.exchange_output("cp_tokens", swap, s.graph().like(node.outputs[0]));
  node.keys.mask.ring = real(s.mesh().cp);
}

void shard_recurrence(Sharder& s) {
  Tensor& state = s.input(3);
  Sharder::cut(state, {Split::Kind::features, 0, s.share_of(state.axis(0).factor)});
  Sharder::cut(s.output(), s.input(0).split);
  s.does(s.input(0).split.share);
  if (s.mesh().cp > 1) exchange_tokens_for_heads(s);
}

void differentiate_recurrence(Backward& b) {
  const Node& node = b.node();
  Ids reads = b.incoming();
  reads.insert(reads.end(), node.inputs.begin(), node.inputs.begin() + 3);
  b.emit(Form::input_gradient, reads, b.wanted_gradients());
}

// Prefill scans in chunks, as products against the state and within the chunk. Decode reads and
// writes each sequence's whole state, and writes it again for each drafted token.
void bind_recurrence(const Binding& b, Works& works) {
  const double heads = b.operand(0).axis(1).factor;
  const double width = b.operand(0).axis(2).factor;
  const double state = b.operand(1).axis(2).factor / 2;
  const double ranks = b.node.keys.mask.ring;
  const double length = b.sizes[Symbol::prompt_len];
  if (const double tokens = b.sizes[Symbol::prompts] * length / ranks; tokens > 0) {
    const double chunk = std::min(128.0, length);
    const DType type = b.result().type;
    Product scan{.m = chunk,
                 .n = width,
                 .k = 2 * state + chunk,
                 .batch = std::ceil(heads * tokens / chunk),
                 .dtype = type,
                 .weight_dtype = type,
                 .output_dtype = type,
                 .warm_input = true};
    const Flops needed{4 * tokens * heads * width * state * b.node.useful};
    if (b.node.form != Form::forward) {
      Product transposed = scan;
      std::swap(transposed.n, transposed.k);
      works.push_back({transposed, needed, needed});
      std::swap(scan.m, scan.k);
      scan.warm_input = false;
    }
    works.push_back({scan, needed, needed});
  }
  if (const double sequences = b.sizes[Symbol::decoders]; sequences > 0) {
    const double steps = b.sizes[Symbol::decode_len];
    works.push_back({VectorOp{.kind = VectorKind::scan,
                              .rows = std::ceil(sequences / ranks),
                              .cols = heads * width * state,
                              .dtype = b.operand(3).type,
                              .output_dtype = b.operand(3).type,
                              .warm = false,
                              .recipe = VectorRecipe{1, steps, 6 * steps}}});
  }
}

}  // namespace

const OperatorKind ops::recurrence{.name = "recurrence",
                                   .shard = shard_recurrence,
                                   .differentiate = differentiate_recurrence,
                                   .bind = bind_recurrence};

}  // namespace ridgesim
