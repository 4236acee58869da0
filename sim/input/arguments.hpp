#pragma once

#include <string>
#include <vector>

#include "input/entry.hpp"

namespace ridgesim {

/// KEY=VALUE. Throws InputError for anything else.
Entry parse_argument(const std::string& argument);

/// What stands between the commas. Throws InputError where one seems to separate thousands.
std::vector<std::string> list_items(const Entry& argument);

/// The values that A,B,C, LO..HI, LO..HI:STEP or LO..HI:xFACTOR stand for. Each keeps the unit of
/// its range's first end. Throws InputError.
std::vector<std::string> expand_values(const Entry& argument);

}  // namespace ridgesim
