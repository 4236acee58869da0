#pragma once

#include <functional>
#include <string>

#include "input/entry.hpp"

namespace ridgesim {

/// The workload's keys that one row of a table of deployments gives, beside those of any whole run.
/// `cell` gives a column's text in the row at `where`. Throws InputError.
Entries read_serving_columns(const std::function<std::string(std::string_view)>& cell,
                             const Location& where);

}  // namespace ridgesim
