#pragma once

#include <string>

#include "base/field.hpp"

namespace ridgesim {

/// YAML that reads back to the same values. `annotated` adds each key's help as a comment.
std::string write_yaml(const FieldTable& fields, bool annotated);

}  // namespace ridgesim
