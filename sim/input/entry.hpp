#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace ridgesim {

/// One dotted key with its value as written. Every source of input (YAML, config.json, a row of a
/// table, an argument) becomes a list of these, in which a later entry overrides an earlier one.
struct Entry {
  std::string key;
  std::string value;
  Location where;
  /// The value is the names of a list's parts, whose own keys follow.
  bool arranges = false;
  /// What was written as a YAML list of values, which `value` joins with commas.
  std::vector<std::string> items = {};
};

using Entries = std::vector<Entry>;

/// The last entry for a key, or null.
inline const Entry* find_entry(const Entries& entries, std::string_view key) {
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (entry->key == key) return &*entry;
  }
  return nullptr;
}

/// Whether any key starts with `prefix`.
inline bool has_prefix(const Entries& entries, std::string_view prefix) {
  return std::any_of(entries.begin(), entries.end(),
                     [&](const Entry& entry) { return entry.key.starts_with(prefix); });
}

/// Removes an argument and returns its value, which is empty if it was not given.
inline std::string take_argument(Entries& arguments, const std::string& key) {
  const Entry* given = find_entry(arguments, key);
  std::string value = given != nullptr ? given->value : "";
  std::erase_if(arguments, [&](const Entry& entry) { return entry.key == key; });
  return value;
}

}  // namespace ridgesim
