#pragma once

#include <set>
#include <string>
#include <vector>

#include "input/hugging_face/config_file.hpp"

namespace ridgesim::hugging_face {

/// A built-in file of workloads/hugging-face, as JSON.
Json built_in(const std::string& name, std::string_view folder);

bool is_model_type(const std::string& name);
std::vector<std::string> model_types();

/// The file of a model type or of a part of one, merged with all that it is `like`. Its sections
/// are described in docs/families.md.
Json family_named(const std::string& name);

/// Whether a family reads a config's key, or knows that it does not matter.
bool knows(const Json& family, const std::string& key);

/// The keys at any depth inside the value of `key` that the family's `within` does not list.
std::set<std::string> unknown_within(const Json& family, const std::string& key, const Json& value);

}  // namespace ridgesim::hugging_face
