#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/quantity.hpp"

/// Lists with an item for each layer, such as "window*5, attention". A list that is shorter than
/// the model repeats.
namespace ridgesim {

/// The items, with each `ITEM*N` written out. Throws InputError.
std::vector<std::string> layer_items(const std::string& text);
/// The shortest text that gives these items.
std::string layer_list_text(std::vector<std::string> items);

/// Whole numbers, or true and false as 1 and 0. An item that is `auto` has no value.
using LayerValues = std::vector<std::optional<Count>>;
LayerValues parse_layer_values(const std::string& text);

template <class T>
T at_layer(const std::vector<T>& list, Count layer, T usual = {}) {
  return list.empty() ? usual : list[static_cast<std::size_t>(layer) % list.size()];
}

}  // namespace ridgesim
