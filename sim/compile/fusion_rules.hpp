#pragma once

#include "base/stack_features.hpp"
#include "graph/node.hpp"

namespace ridgesim {

/// Whether a stack runs `next` in the kernel of the operator whose output it reads. A pair that has
/// a key of its own follows that key, and any other follows `elementwise`.
constexpr bool fuses(const Fusion& fusion, Motif previous, Motif next) {
  using enum Motif;
  const auto simple = [](Motif motif) {
    return motif == sum || motif == product || motif == activation || motif == cast ||
           motif == pointwise;
  };
  if (previous == sum && next == norm) return fusion.residual;
  if (previous == activation && next == product) return fusion.activation;
  if (next == narrowing)
    return fusion.cast && (simple(previous) || previous == norm || previous == permutation);
  if (simple(previous))
    return fusion.elementwise && (simple(next) || next == norm || next == reduction);
  return fusion.elementwise && previous == norm && simple(next);
}

}  // namespace ridgesim
