#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "base/error.hpp"

namespace ridgesim::hugging_face {

using Json = nlohmann::json;

/// A JSON object as Python writes it, and where its keys are.
class ConfigFile {
 public:
  /// Throws InputError.
  ConfigFile(const std::string& text, std::string name);

  [[nodiscard]] const Json& root() const { return root_; }
  /// The line of a key, looked for from the start of the object named `within`.
  [[nodiscard]] Location place(const std::string& key, const std::string& within = "") const;

 private:
  std::string text_;
  std::string name_;
  Json root_;
};

/// The value of a key, or null if there is none or `object` is no object.
const Json& member(const Json& object, std::string_view key);
/// The same if it is text, and otherwise nothing.
std::string text_of(const Json& object, std::string_view key);

}  // namespace ridgesim::hugging_face
