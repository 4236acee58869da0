#pragma once

#include <nlohmann/json.hpp>
#include <string>

/// Slow to compile, so no header that users include may include it.
namespace ridgesim {

using Json = nlohmann::ordered_json;

inline std::string dump(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ridgesim
