#include "workload/layer_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/field.hpp"
#include "base/text.hpp"

namespace ridgesim {

std::vector<std::string> layer_items(const std::string& text) {
  constexpr std::size_t most_items = 20'000;
  std::vector<std::string> items;
  for (const std::string& word : split(text, ", ")) {
    const std::size_t star = word.find('*');
    Count times = 1;
    if (star != std::string::npos) {
      FieldTable table;
      Fields(table).number("", times, 1, most_items, "").set(word.substr(star + 1));
    }
    items.insert(items.end(), static_cast<std::size_t>(times), word.substr(0, star));
    if (items.size() > most_items)
      throw InputError("", fmt::format("has more than {} items; shorten it", most_items));
  }
  return items;
}

std::string layer_list_text(std::vector<std::string> items) {
  auto shifted = items.begin() + std::min<std::ptrdiff_t>(1, std::ssize(items));
  while (!std::equal(shifted, items.end(), items.begin())) ++shifted;
  items.erase(shifted, items.end());

  std::vector<std::string> runs;
  for (auto first = items.begin(); first != items.end();) {
    const auto end = std::find_if(first, items.end(), [&](auto& item) { return item != *first; });
    runs.push_back(end - first > 1 ? fmt::format("{}*{}", *first, end - first) : *first);
    first = end;
  }
  return join(runs, ",");
}

LayerValues parse_layer_values(const std::string& text) {
  constexpr double widest = 1e7;
  LayerValues counts;
  std::optional<Count> count;
  FieldTable table;
  const Field& field = Fields(table).number("", count, 0, widest, "");
  for (const std::string& item : layer_items(lower(text))) {
    field.set(item == "true" ? "1" : item == "false" ? "0" : item);
    counts.push_back(count);
  }
  return counts;
}

}  // namespace ridgesim
