#include "cli/point_table.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {

std::string short_key(const std::string& key, const std::vector<std::string>& keys) {
  const std::vector<std::string> path = split(key, ".");
  const bool vague =
      std::ranges::count(split("count capacity limit size bandwidth kind chips", " "),
                         path.back()) > 0;
  for (auto first = path.end() - (vague && path.size() > 1 ? 2 : 1); first != path.begin();
       --first) {
    const std::string end = join(std::vector(first, path.end()), ".");
    if (std::ranges::count_if(
            keys, [&](const std::string& other) { return other.ends_with("." + end); }) == 1)
      return end;
  }
  return key;
}

std::string setting_of(const Summary& row, const std::string& key) {
  const auto found = std::ranges::find(row.settings, key, &Settings::value_type::first);
  return found != row.settings.end() ? found->second : "";
}

Column key_column(const std::string& key, const std::vector<std::string>& keys) {
  return {short_key(key, keys), 'r', [key](const Summary& row) { return setting_of(row, key); }};
}

Column figure_column(const Figure& figure) {
  return {std::string(figure.name()), 'r', [figure](const Summary& row) {
            // A run that does not fit has no speed to speak of.
            const bool known =
                row.fits || figure.name().starts_with("memory_") || figure.name() == "area_mm2";
            const auto value = known ? figure.of(row) : std::nullopt;
            return value ? figure.text(*value) : "-";
          }};
}

std::string table_of(const std::vector<Column>& columns, const std::vector<Summary>& rows) {
  // A long name stands on two lines, broken after the separator nearest its middle.
  std::string alignment;
  std::array<std::vector<std::string>, 2> header;
  for (const Column& column : columns) {
    alignment += column.alignment;
    const std::string& title = column.title;
    std::size_t cut = 0;
    constexpr std::size_t narrow = 9;
    for (std::size_t at = 1; at < title.size() && title.size() > narrow; ++at) {
      const bool breaks = title[at - 1] == '_' || title[at - 1] == '.';
      if (breaks && std::max(at, title.size() - at) < std::max(cut, title.size() - cut)) cut = at;
    }
    header[0].push_back(title.substr(0, cut));
    header[1].push_back(title.substr(cut));
  }
  TextTable table(alignment);
  if (!join(header[0], "").empty()) table.row(header[0]);
  table.row(header[1]);
  for (const Summary& row : rows) {
    std::vector<std::string> cells;
    for (const Column& column : columns) cells.push_back(column.read(row));
    table.row(cells);
  }
  return table.text();
}

}  // namespace ridgesim::cli
