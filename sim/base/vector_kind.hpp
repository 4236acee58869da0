#pragma once

#include <cstdint>

#include "base/enum.hpp"

namespace ridgesim {

/// The operators that run on vector units.
enum class VectorKind : std::uint8_t {
  add,
  gelu,
  swiglu,
  rope,
  rmsnorm,
  add_rmsnorm,
  layernorm,
  softmax,
  dropout,
  copy,
  cast,
  reduce,
  cross_entropy,
  scan,
  adam,
};
constexpr auto names_of(VectorKind) {
  return words("add", "gelu", "swiglu", "rope", "rmsnorm", "add_rmsnorm", "layernorm", "softmax",
               "dropout", "copy", "cast", "reduce", "cross_entropy", "scan", "adam");
}

/// What an elementwise operator computes, as far as its cost and its gradient go.
enum class Pointwise : std::uint8_t {
  add,
  multiply,
  compare,
  relu,
  gelu,
  silu,
  exp,
  cast,
  dropout
};
constexpr auto names_of(Pointwise) {
  return words("add", "multiply", "compare", "relu", "gelu", "silu", "exp", "cast", "dropout");
}

}  // namespace ridgesim
