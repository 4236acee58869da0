#pragma once

#include "input/entry.hpp"

namespace ridgesim {

/// Removes a workload's `launch` section, and returns its keys as the machine names them. They say
/// on how many chips and with what software the job was launched. Throws InputError for any other.
Entries take_launch_entries(Entries& workload);

}  // namespace ridgesim
