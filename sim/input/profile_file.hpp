#pragma once

#include <string>

#include "profile/profile.hpp"

namespace ridgesim {

/// The busiest device of a PyTorch profiler's trace. Throws InputError if it has no kernels.
Profile read_profile(const std::string& path);

}  // namespace ridgesim
