#include "store/settings_json.hpp"

#include <nlohmann/json.hpp>

namespace ridgesim {

using Json = nlohmann::ordered_json;

std::string settings_json(const Settings& settings, bool typed) {
  Json object = Json::object();
  for (const auto& [key, value] : settings) {
    const bool may_be_plain = typed && value.find_first_of(" [{\"") == std::string::npos;
    const Json plain = may_be_plain ? Json::parse(value, nullptr, false) : Json();
    object[key] = plain.is_number() || plain.is_boolean() ? plain : Json(value);
  }
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Settings settings_from_json(const std::string& json) {
  Settings settings;
  const Json object = Json::parse(json);
  for (const auto& [key, value] : object.items())
    settings.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
  return settings;
}

}  // namespace ridgesim
