#include "input/presets.hpp"

#include <algorithm>
#include <mutex>

#include "base/text.hpp"
#include "input/yaml_reader.hpp"

namespace ridgesim {
namespace {

bool is_in(const Preset& preset, const Folders& folders) {
  return std::find(folders.begin(), folders.end(), preset.folder()) != folders.end();
}

}  // namespace

std::string_view Preset::name() const {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  return file.substr(0, file.rfind('.'));
}

std::string_view Preset::folder() const {
  const std::string_view parent = path.substr(0, path.rfind('/'));
  return parent.substr(parent.rfind('/') + 1);
}

const Entries& entries_of(const Preset& preset) {
  static std::vector<std::pair<std::once_flag, Entries>> parsed(presets().size());
  auto& slot = parsed[static_cast<std::size_t>(&preset - presets().data())];
  std::call_once(slot.first, [&] {
    slot.second = read_yaml(std::string(preset.text), std::string(preset.path));
  });
  return slot.second;
}

bool is_in_preset(const Location& where) {
  return std::ranges::count(presets(), where.file, &Preset::path) > 0;
}

const Preset* find_preset(std::string_view name, const Folders& folders) {
  const std::string wanted = lower(name);
  for (const Preset& preset : presets()) {
    if (preset.name() == wanted && is_in(preset, folders)) return &preset;
  }
  return nullptr;
}

std::vector<std::string> preset_names(const Folders& folders) {
  std::vector<std::string> names;
  for (const Preset& preset : presets()) {
    if (is_in(preset, folders)) names.emplace_back(preset.name());
  }
  return names;
}

}  // namespace ridgesim
