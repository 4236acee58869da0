#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ridgesim {

/// One node of a YAML document.
struct YamlNode {
  enum class Kind : std::uint8_t { null, scalar, sequence, map };

  Kind kind = Kind::null;
  int line = 0;
  std::string scalar = {};
  /// The places of a sequence's items, or of a map's keys and values in turn. An alias has the
  /// place of the node that it names, which may be one of its own parents.
  std::vector<std::uint32_t> children = {};
};

/// The first document, with its root first. Throws InputError.
std::vector<YamlNode> parse_yaml(const std::string& text, const std::string& file);

}  // namespace ridgesim
