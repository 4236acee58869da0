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
  Bytes size;
  for (const TensorId id :
       exchange.op == CollectiveOp::reduce_scatter ? b.node.inputs : b.node.outputs)
    size += b.graph[id].bytes(b.sizes);
  const Group& group = b.groups[exchange.axis];
  if (size.positive() && group.ranks() > 1)
    works.push_back({Collective{*exchange.op, size, group, exchange.copies}});
}

}  // namespace

const OperatorKind ops::collective{
    .name = "collective", .differentiate = differentiate_collective, .bind = bind_collective};

}  // namespace ridgesim
