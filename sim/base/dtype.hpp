#pragma once

#include <cstdint>

#include "base/enum.hpp"
#include "base/quantity.hpp"

namespace ridgesim {

enum class DType : std::uint8_t {
  fp32,
  tf32,
  bf16,
  fp16,
  fp8,
  int8,
  fp4,
  int4,
  mxfp8,
  mxfp6,
  mxfp4,
  nvfp4
};
constexpr auto names_of(DType) {
  return words("fp32", "tf32", "bf16", "fp16", "fp8", "int8", "fp4", "int4", "mxfp8", "mxfp6",
               "mxfp4", "nvfp4");
}

constexpr double bits(DType type) {
  constexpr EnumMap<DType, double> table{{32, 32, 16, 16, 8, 8, 4, 4, 8, 6, 4, 4}};
  return table[type];
}

/// A value's share of its block's scale. The MX types have an 8-bit scale for 32 values, fp4 and
/// nvfp4 one for 16, and int4 a 16-bit scale and zero point for 128. The scales of fp8 and int8 are
/// for a tensor or a large block, and too small to count.
constexpr double scale_bits(DType type) {
  constexpr EnumMap<DType, double> table{
      {0, 0, 0, 0, 0, 0, 8.0 / 16, 32.0 / 128, 8.0 / 32, 8.0 / 32, 8.0 / 32, 8.0 / 16}};
  return table[type];
}

/// Whether its scales come from its blocks alone, with none for the whole tensor.
constexpr bool is_microscaled(DType type) { return type >= DType::mxfp8 && type <= DType::mxfp4; }

constexpr Bytes size_of(DType type) { return Bytes{(bits(type) + scale_bits(type)) / 8}; }

/// The same, unless a checkpoint's own scales give it other `stored_bits`.
constexpr Bytes size_of(DType type, double stored_bits) {
  return stored_bits > 0 ? Bytes{stored_bits / 8} : size_of(type);
}

/// The type in which activations pass between products that compute in `type`.
constexpr DType activation_type(DType type) { return bits(type) < 16 ? DType::bf16 : type; }

}  // namespace ridgesim
