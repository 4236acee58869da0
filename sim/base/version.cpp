#include "base/version.hpp"

namespace ridgesim {

std::string release_version() { return RIDGESIM_VERSION; }

}  // namespace ridgesim
