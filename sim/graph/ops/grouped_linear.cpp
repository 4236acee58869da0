// A matrix for each group of a token's features: x [tokens, groups, k] times W [groups, k, n].

#include "graph/product.hpp"
#include "graph/sharder.hpp"

namespace ridgesim {
namespace {

/// Ranks that outnumber the groups each hold a copy of one, as they do of key heads.
void shard_grouped_linear(Sharder& s) {
  if (s.mesh().tp == 1) return;
  const double groups = s.input(1).axis(0).factor;
  const double share = s.share_of(groups);
  s.cut_weight(1, 0, share);
  Sharder::cut(s.output(), {Split::Kind::features, 1, share});
  s.does(share);
}

void bind_grouped_linear(const Binding& b, Works& works) {
  const Tensor& weight = b.operand(1);
  const double rows = b.operand(0).rows(2, b.sizes);
  Product p = typed_product(b);
  p.m = std::max(1.0, rows);
  p.batch = weight.axis(0).factor;
  p.k = weight.axis(1).factor;
  p.n = weight.axis(2).factor;
  add_product(b, in_form(p, b), Flops{2 * rows * weight.elements()}, works);
}

}  // namespace

const OperatorKind ops::grouped_linear{.name = "grouped_linear",
                                       .weighted = true,
                                       .shard = shard_grouped_linear,
                                       .differentiate = differentiate_product,
                                       .bind = bind_grouped_linear};

}  // namespace ridgesim
