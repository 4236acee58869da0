#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace ridgesim {

/// A table of text, with lower-case column names.
struct Table {
  struct Row {
    int line = 0;
    std::vector<std::string> cells;
  };
  std::string file;
  std::vector<std::string> columns;
  std::vector<Row> rows;

  [[nodiscard]] bool has(std::string_view column) const;
  /// Empty if the table or the row lacks the column.
  [[nodiscard]] const std::string& cell(const Row& row, std::string_view column) const;
};

/// Reads commas, semicolons (with decimal commas) or tabs, and skips empty rows. The header is the
/// first row that has one of `known` among its cells, so a title may stand above it.
Table read_csv(const std::string& text, const std::string& file,
               const std::vector<std::string>& known);

/// One line of CSV. A cell that a spreadsheet would run as a formula is kept as text.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace ridgesim
