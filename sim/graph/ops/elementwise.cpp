// A function of any number of inputs, element by element, with broadcasting. With none it fills.

#include <fmt/format.h>

#include <algorithm>

#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

std::string check_elementwise(const Graph& graph, const Node& node) {
  const Tensor& y = graph[node.outputs[0]];
  for (const TensorId id : node.inputs) {
    const Tensor& x = graph[id];
    bool covered = x.rank() <= y.rank();
    for (int axis = -1; covered && axis >= -x.rank(); --axis)
      covered = x.axis(axis).factor == 1 || x.axis(axis).factor == y.axis(axis).factor;
    if (!covered) return fmt::format("is not a broadcast of its input's {}", shape_text(x));
  }
  return "";
}

VectorWork elementwise_work(const Graph&, const Node& node) {
  using enum VectorKind;
  constexpr EnumMap<Pointwise, VectorWork> table{{{
      {.kind = add, .motif = Motif::sum, .instructions = 1},
      {.kind = add, .motif = Motif::product, .instructions = 1},
      {.kind = add, .motif = Motif::pointwise, .instructions = 1},
      {.kind = add, .motif = Motif::activation, .instructions = 1},
      {.kind = gelu, .motif = Motif::activation, .instructions = 8, .exponentials = 1},
      {.kind = gelu, .motif = Motif::activation, .instructions = 3, .exponentials = 2},
      {.kind = add, .motif = Motif::pointwise, .instructions = 2, .exponentials = 1},
      {.kind = cast, .motif = Motif::cast, .instructions = 2},
      {.kind = dropout, .motif = Motif::pointwise, .instructions = 10},
  }}};
  VectorWork work = table[node.keys.function];
  work.over = node.outputs[0];
  return work;
}

/// Terms of a sum can be added before the ranks reduce them, which saves a collective. Without
/// sequence parallelism, a rank's own tokens are a term too.
void shard_elementwise(Sharder& s) {
  std::size_t partial = 0;
  std::size_t terms = 0;
  for (std::size_t index = 0; index < s.node().inputs.size(); ++index) {
    const Split::Kind held = s.input(index).split.kind;
    partial += held == Split::Kind::partial ? 1 : 0;
    terms += held == Split::Kind::tokens && !s.mesh().sequence_parallel ? 1 : 0;
  }
  const std::size_t count = s.node().inputs.size();
  if (s.node().keys.function == Pointwise::add && count > 1 && partial > 0 &&
      partial + terms == count) {
    s.output().split = {Split::Kind::partial};
  } else {
    sharding::follow(s);
  }
}

/// Dropout also writes the mask that its gradient needs.
void expand_elementwise(Graph& graph, const Node& node, const Fusion&) {
  Node own = node;
  if (node.keys.function == Pointwise::dropout) {
    Tensor mask = graph.like(node.outputs[0], DType::int8);
    mask.integral = true;
    own.outputs.push_back(graph.add(mask));
  }
  graph.nodes.push_back(own);
}

/// A term's gradient is the sum's. One that was broadcast has it summed over the repeats.
void differentiate_sum(Backward& b) {
  const Node& node = b.node();
  for (std::size_t input = 0; input < node.inputs.size(); ++input) {
    if (!b.wants(input)) continue;
    const Tensor& term = b.graph()[node.inputs[input]];
    const Tensor& sum = b.graph()[node.outputs[0]];
    if (term.transient() && term.elements() >= sum.elements() * term.split.share) {
      b.pass_through(input);
    } else {
      b.emit({.kind = VectorKind::reduce,
              .motif = Motif::reduction,
              .over = node.outputs[0],
              .instructions = 1},
             b.incoming(), {b.gradient_for(input)});
    }
  }
}

/// Each factor's gradient is the product's times the other factors.
void differentiate_factors(Backward& b) {
  const Node& node = b.node();
  for (std::size_t input = 0; input < node.inputs.size(); ++input) {
    if (!b.wants(input)) continue;
    Ids reads = b.incoming();
    for (std::size_t other = 0; other < node.inputs.size(); ++other) {
      if (other != input) reads.push_back(node.inputs[other]);
    }
    b.emit(elementwise_work(b.graph(), node), reads, {b.gradient_for(input)});
  }
}

void differentiate_elementwise(Backward& b) {
  const Node& node = b.node();
  const bool several = node.inputs.size() > 1;
  switch (node.keys.function) {
    case Pointwise::add: return several ? differentiate_sum(b) : b.emit_like_forward({});
    case Pointwise::multiply:
      return several ? differentiate_factors(b) : b.emit_like_forward(node.inputs);
    case Pointwise::compare: return;
    case Pointwise::cast: return b.emit_like_forward({});
    case Pointwise::relu:
    case Pointwise::dropout: return b.emit_like_forward({node.outputs.back()});
    case Pointwise::gelu:
    case Pointwise::silu:
    case Pointwise::exp: return b.emit_like_forward(node.inputs);
  }
}

}  // namespace

const OperatorKind ops::elementwise{.name = "elementwise",
                                    .keys = "function",
                                    .least_inputs = 0,
                                    .most_inputs = 4096,
                                    .check = check_elementwise,
                                    .shard = shard_elementwise,
                                    .expand = expand_elementwise,
                                    .differentiate = differentiate_elementwise,
                                    .work = elementwise_work};

}  // namespace ridgesim
