#include "input/csv.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace ridgesim {
namespace {

bool is_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() && !text.empty();
}

struct Collector {
  std::vector<Table::Row> rows;
  Table::Row current{1, {}};
  int line = 1;
};

std::vector<Table::Row> parse(std::string_view text, char delimiter, const std::string& file,
                              bool strict) {
  const auto on_cell = [](void* data, std::size_t size, void* state) {
    auto& collector = *static_cast<Collector*>(state);
    const std::string_view cell(static_cast<const char*>(data), data != nullptr ? size : 0);
    collector.line += static_cast<int>(std::count(cell.begin(), cell.end(), '\n'));
    collector.current.cells.emplace_back(trim(cell));
  };
  const auto on_row = [](int, void* state) {
    auto& collector = *static_cast<Collector*>(state);
    const auto& cells = collector.current.cells;
    if (std::any_of(cells.begin(), cells.end(),
                    [](const std::string& cell) { return !cell.empty(); })) {
      collector.rows.push_back(std::move(collector.current));
    }
    collector.current = {++collector.line, {}};
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  Collector collector;
  csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &collector);
  csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  const bool open_quote = csv_fini(&parser, on_cell, on_row, &collector) != 0;
  csv_free(&parser);
  if (open_quote && strict)
    throw InputError({file, collector.current.line}, "",
                     "a quote opens in this row and never closes; close it");
  return std::move(collector.rows);
}

std::string column_name(const std::string& cell) { return join(split(lower(cell), " "), "_"); }

}  // namespace

bool Table::has(std::string_view column) const {
  return std::find(columns.begin(), columns.end(), column) != columns.end();
}

const std::string& Table::cell(const Row& row, std::string_view column) const {
  static const std::string none;
  const auto index =
      static_cast<std::size_t>(std::find(columns.begin(), columns.end(), column) - columns.begin());
  return index < std::min(columns.size(), row.cells.size()) ? row.cells[index] : none;
}

Table read_csv(const std::string& text, const std::string& file,
               const std::vector<std::string>& known) {
  const auto is_header = [&](const Table::Row& row) {
    return row.cells.size() > 1 &&
           std::any_of(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
             return std::find(known.begin(), known.end(), column_name(cell)) != known.end();
           });
  };
  for (const char delimiter : {',', ';', '\t', '|'}) {
    constexpr std::size_t head = 1 << 14;
    const auto top = parse(std::string_view(text).substr(0, head), delimiter, file, false);
    const auto header = std::find_if(top.begin(), top.end(), is_header);
    if (header == top.end()) continue;

    Table table{file, {}, parse(text, delimiter, file, true)};
    for (const std::string& cell : header->cells) {
      const std::string name = column_name(cell);
      if (!name.empty() && table.has(name))
        throw InputError({file, header->line}, name,
                         "is the name of two columns; rename or remove one");
      table.columns.push_back(name);
    }
    std::erase_if(table.rows, [&](const Table::Row& row) {
      return row.line <= header->line || row.cells == header->cells;
    });
    for (Table::Row& row : table.rows) {
      while (row.cells.size() > table.columns.size() && row.cells.back().empty())
        row.cells.pop_back();
      for (std::string& cell : row.cells) {
        std::string dotted = cell;
        std::replace(dotted.begin(), dotted.end(), ',', '.');
        if (delimiter == ';' && is_number(dotted)) cell = dotted;
      }
    }
    return table;
  }
  throw InputError({file, 1}, "",
                   fmt::format("has no header row; it needs columns such as {}", join(known)));
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    const bool formula = cell.find_first_of("=+-@\t\r") == 0 && !is_number(cell);
    const std::string text = formula ? "'" + cell : cell;
    if (&cell != &cells.front()) line += ',';
    if (text.find_first_of(",\"\n\r") == std::string::npos) {
      line += text;
      continue;
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    line += quoted;
  }
  return line + '\n';
}

}  // namespace ridgesim
