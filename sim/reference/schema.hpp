#pragma once

#include <string>

namespace ridgesim {

/// The JSON Schema of a `machine`, a `workload` or a `study`. Throws InputError for any other.
std::string schema_text(const std::string& subject);

}  // namespace ridgesim
