#pragma once

#include <string>

namespace ridgesim {

/// The reference page of all keys and metrics, in Markdown.
std::string key_page();

}  // namespace ridgesim
