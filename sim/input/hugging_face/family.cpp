#include "input/hugging_face/family.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "input/presets.hpp"
#include "input/yaml_tree.hpp"

namespace ridgesim::hugging_face {
namespace {

constexpr std::string_view types_folder = "model-types";

Json json_of(const std::vector<YamlNode>& nodes, std::size_t place) {
  const YamlNode& node = nodes[place];
  Json json = node.kind == YamlNode::Kind::map ? Json::object() : Json::array();
  switch (node.kind) {
    case YamlNode::Kind::null: return nullptr;
    case YamlNode::Kind::scalar:
      json = Json::parse(node.scalar, nullptr, false);
      return json.is_number() || json.is_boolean() ? json : Json(node.scalar);
    case YamlNode::Kind::sequence:
      for (const std::uint32_t item : node.children) json.push_back(json_of(nodes, item));
      break;
    case YamlNode::Kind::map:
      for (std::size_t key = 0; key < node.children.size(); key += 2)
        json[nodes[node.children[key]].scalar] = json_of(nodes, node.children[key + 1]);
  }
  return json;
}

bool is_listed(const Json& patterns, const std::string& key) {
  return std::ranges::any_of(patterns, [&](const Json& pattern) {
    return fnmatch(pattern.get_ref<const std::string&>().c_str(), key.c_str(), 0) == 0;
  });
}

/// A file that two others are like is merged only once, where it first comes.
void merge_file(Json& family, const std::string& name, std::vector<std::string>& merged) {
  if (std::ranges::count(merged, name) > 0) return;
  merged.push_back(name);
  const Json own = built_in(name, is_model_type(name) ? types_folder : "shared");
  for (const Json& base : member(own, "like")) merge_file(family, base, merged);
  for (const Json& key : member(own, "ignores")) {
    family["reads"].erase(key.get<std::string>());
    family["ignores"].push_back(key);
  }
  for (const auto& [section, items] : own.items()) {
    if (items.is_object()) family[section].update(items);
  }
}

}  // namespace

Json built_in(const std::string& name, std::string_view folder) {
  const Preset* preset = find_preset(name, {folder});
  if (preset == nullptr) throw std::logic_error("no family file is named " + name);
  return json_of(parse_yaml(std::string(preset->text), std::string(preset->path)), 0);
}

bool is_model_type(const std::string& name) { return find_preset(name, {types_folder}) != nullptr; }

std::vector<std::string> model_types() { return preset_names({types_folder}); }

Json family_named(const std::string& name) {
  Json family{{"reads", Json::object()}};
  std::vector<std::string> merged;
  merge_file(family, "every-model", merged);
  merge_file(family, name, merged);
  return family;
}

bool knows(const Json& family, const std::string& key) {
  return member(family, "reads").contains(key) || member(family, "aliases").contains(key) ||
         is_listed(member(family, "ignores"), key);
}

std::set<std::string> unknown_within(const Json& family, const std::string& key,
                                     const Json& value) {
  const Json& known = member(member(family, "within"), key);
  std::set<std::string> unknown;
  if (known.is_null() || !value.is_structured()) return unknown;
  for (const auto& [inner, item] : value.items()) {
    if (!value.is_array() && is_listed(family["ignores"], inner)) continue;
    if (item.is_object() || value.is_array()) {
      unknown.merge(unknown_within(family, key, item));
    } else if (!is_listed(known, inner)) {
      unknown.insert(inner);
    }
  }
  return unknown;
}

}  // namespace ridgesim::hugging_face
