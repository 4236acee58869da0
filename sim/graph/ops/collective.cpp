// An exchange among the ranks of one mesh axis, which the sharding rules add. Its gradient is its
// transpose: a gather for a scatter, and an exchange for an exchange.

#include "graph/backward.hpp"

namespace ridgesim {
namespace {

void differentiate_collective(Backward& b) {
  const Exchange forward = b.node().keys.exchange;
  if (!forward.gradient) {
    b.pass_through(0);
    return;
  }
  Exchange& own = b.emit(Form::input_gradient, b.incoming(), b.wanted_gradients()).keys.exchange;
  own.op = forward.gradient;
  own.chunks = forward.gradient_chunks;
  own.repeated = false;
}

void bind_collective(const Binding& b, Works& works) {
  const Exchange& exchange = b.node.keys.exchange;
  if (!exchange.op) return;
  // The whole buffer is what a scatter takes in, and what any other gives out.
  const Ids& buffer = exchange.op == CollectiveOp::reduce_scatter ? b.node.inputs : b.node.outputs;
  Bytes size;
  for (const TensorId id : buffer) size += b.graph[id].bytes(b.sizes);
  // Where ranks have unlike numbers of tokens, the busiest sends more than any receives.
  if (b.graph[buffer.front()].rank() > 0 &&
      b.graph[buffer.front()].axis(0).symbol == Symbol::routed &&
      exchange.op == CollectiveOp::all_to_all && size.positive())
    size = size * (b.sizes[Symbol::tokens] / b.sizes[Symbol::routed]);
  const Group& group = b.groups[exchange.axis];
  if (!size.positive() || group.ranks() == 1) return;
  if (exchange.window > 0) {
    const double others =
        b.graph[buffer.front()].axis(-2).at(b.sizes) * (1 - 1 / real(group.ranks()));
    size = size * std::min(1.0, exchange.window / others);
  }
  works.push_back({Collective{*exchange.op, size, group, exchange.copies}});
}

/// Unless an exchange sorts rows by expert as it goes, a copy beside it does.
void expand_collective(Graph& graph, const Node& node, const Fusion& fusion) {
  const Exchange::Sorted sorted = node.keys.exchange.by_expert;
  Node exchange = node;
  if (fusion.regroup || sorted == Exchange::Sorted::neither) {
    graph.nodes.push_back(exchange);
  } else if (sorted == Exchange::Sorted::input) {
    exchange.inputs = {
        graph.apply(ops::copy, "regroup", node.inputs, graph.like(node.inputs[0]), {}, node.tag)};
    graph.nodes.push_back(exchange);
  } else {
    exchange.outputs = {graph.add(graph.like(node.outputs[0]))};
    graph.nodes.push_back(exchange);
    graph.append(ops::copy, "regroup", exchange.outputs, node.outputs).tag = node.tag;
  }
}

}  // namespace

const OperatorKind ops::collective{.name = "collective",
                                   .expand = expand_collective,
                                   .differentiate = differentiate_collective,
                                   .bind = bind_collective};

}  // namespace ridgesim
