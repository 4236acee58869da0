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

}  // namespace ridgesim
