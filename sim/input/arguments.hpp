#pragma once

#include <string>
#include <vector>

#include "input/entry.hpp"

namespace ridgesim {

/// KEY=VALUE. Throws InputError for anything else.
Entry parse_argument(const std::string& argument);

/// The values that A,B,C, LO..HI, LO..HI:STEP or LO..HI:xFACTOR stand for. Each keeps the unit of
/// its range's first end. Throws InputError.
std::vector<std::string> expand_values(const Entry& argument);

}  // namespace ridgesim
