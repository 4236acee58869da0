// A running sum or product along one axis.

#include "graph/backward.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {

const OperatorKind ops::scan{
    .name = "scan",
    .keys = "axes",
    .shard = sharding::follow_other_axes,
    .differentiate = [](Backward& b) { b.emit_like_forward({}); },
    .work =
        [](const Graph&, const Node& node) {
          return VectorWork{.kind = VectorKind::scan, .over = node.inputs[0], .instructions = 6};
        }};

}  // namespace ridgesim
