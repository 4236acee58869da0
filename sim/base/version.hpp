#pragma once

#include <string>

namespace ridgesim {

std::string release_version();

}  // namespace ridgesim
