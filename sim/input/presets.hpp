#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/entry.hpp"

namespace ridgesim {

/// A description that is built into the binary.
struct Preset {
  std::string_view path;  ///< In the source tree, such as arch/chips/h100-sxm.yaml.
  std::string_view text;

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::string_view folder() const;  ///< Such as "chips".
};

std::span<const Preset> presets();
/// Its own entries, before expansion. Each preset is parsed once.
const Entries& entries_of(const Preset& preset);

bool is_in_preset(const Location& where);

/// The folders in which a name is looked up.
using Folders = std::vector<std::string_view>;

/// In any letter case. Null if there is none.
const Preset* find_preset(std::string_view name, const Folders& folders);
std::vector<std::string> preset_names(const Folders& folders);

}  // namespace ridgesim
