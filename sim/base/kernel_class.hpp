#pragma once

#include <cstdint>

#include "base/enum.hpp"

namespace ridgesim {

/// The kinds of work into which a device's time is split, whether it is measured or simulated.
enum class KernelClass : std::uint8_t { product, attention, vector, network };
constexpr auto names_of(KernelClass) { return words("product", "attention", "vector", "network"); }

}  // namespace ridgesim
