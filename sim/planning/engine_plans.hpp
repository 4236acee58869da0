#pragma once

#include <vector>

#include "serving/pool.hpp"

namespace ridgesim {

/// Whether each of its chips has room for one request, without the host's memory.
bool has_room(const Pool& pool);

/// The plans of a single engine that `open` allows and the stack accepts, from the smallest size
/// that fits to those too large to gain anything, and of at most `most_chips`. Throws InputError if
/// the keys that `open` holds allow none.
std::vector<Plan> engine_plans(Simulator& simulator, PoolRole role, OpenPlan open,
                               const RequestSource& source, Count most_chips);

}  // namespace ridgesim
