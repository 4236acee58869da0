#pragma once

#include <string>
#include <string_view>

#include "base/quantity.hpp"

namespace ridgesim {

/// A plain number: `1e9`, `1_000`, `16,384`, `405B`, `15.6T` or `90%`. Throws InputError.
double parse_number(std::string_view text);

/// A number and a unit of the same dimension as `example_unit`, in base units. Throws InputError.
/// If the unit is missing, the error suggests the one that comes nearest to `typical`.
double parse_quantity(std::string_view text, std::string_view example_unit, double typical = 0);

struct Unit {
  double scale = 1;
  Dimension dimension;
};

/// Throws InputError if the unit is unknown or could mean either bits or bytes.
Unit parse_unit(std::string_view text);

/// Text that `parse_quantity` reads back to the same bits, in `unit` where that is exact.
std::string exact_text(double value, std::string_view unit);

}  // namespace ridgesim
