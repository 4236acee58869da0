#include "base/operation.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace ridgesim {

double attended_pairs(const Attention& a) {
  const double reach = a.window > 0 ? std::min(a.window, a.kv_len) : a.kv_len;
  if (!a.causal) return a.q_len * reach;
  // Position p sees min(p, reach) keys; sum that up to a position.
  const auto up_to = [reach](double position) {
    const double ramp = std::clamp(position, 0.0, reach);
    return ramp * (ramp + 1) / 2 + std::max(0.0, position - reach) * reach;
  };
  return up_to(a.kv_len) - up_to(a.kv_len - a.q_len);
}

Flops product_flops(const Kernel& kernel) {
  return Flops{std::visit(Overloaded{[](const Product& p) { return 2 * p.batch * p.m * p.n * p.k; },
                                     [](const Attention& a) {
                                       return (a.backward ? 4 : 2) * a.batch * a.heads *
                                              attended_pairs(a) * (a.qk_dim + a.v_dim);
                                     },
                                     [](const VectorOp&) { return 0.0; }},
                          kernel)};
}

}  // namespace ridgesim
