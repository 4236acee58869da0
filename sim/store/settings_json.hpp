#pragma once

#include <string>

#include "study/scenario.hpp"

namespace ridgesim {

/// A JSON object. With `typed`, plain numbers and flags lose their quotes; quantities keep their
/// units, and so stay text.
std::string settings_json(const Settings& settings, bool typed = true);
Settings settings_from_json(const std::string& json);

}  // namespace ridgesim
