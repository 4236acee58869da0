#pragma once

#include <string>

#include "input/entry.hpp"

namespace ridgesim {

/// Flattens a YAML document. Scalars stay text, and a list of scalars is joined with commas. Throws
/// InputError for bad syntax, a repeated key or a document past the limits.
Entries read_yaml(const std::string& text, const std::string& file);

}  // namespace ridgesim
