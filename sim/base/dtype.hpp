#pragma once

#include <cstdint>

#include "base/enum.hpp"
#include "base/quantity.hpp"

namespace ridgesim {

enum class DType : std::uint8_t { fp32, tf32, bf16, fp16, fp8, int8, fp4, int4 };
constexpr auto names_of(DType) {
  return words("fp32", "tf32", "bf16", "fp16", "fp8", "int8", "fp4", "int4");
}

constexpr double bits(DType type) {
  constexpr EnumMap<DType, double> table{{32, 32, 16, 16, 8, 8, 4, 4}};
  return table[type];
}

/// The storage of one value with its share of the scales: fp4 has an 8-bit scale for 16 values,
/// and int4 a 16-bit scale and zero point for 128. The scales of 8-bit types are per tensor or
/// per large block, and too small to count.
constexpr Bytes size_of(DType type) {
  constexpr EnumMap<DType, double> scale_bits{{0, 0, 0, 0, 0, 0, 8.0 / 16, 32.0 / 128}};
  return Bytes{(bits(type) + scale_bits[type]) / 8};
}

/// The type in which activations pass between products that compute in `type`.
constexpr DType activation_type(DType type) { return bits(type) < 16 ? DType::bf16 : type; }

}  // namespace ridgesim
