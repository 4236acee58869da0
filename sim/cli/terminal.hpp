#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Text laid out for a terminal of 100 columns.
namespace ridgesim::cli {

class TextTable {
 public:
  /// One letter a column: `l` or `r`, for its alignment.
  explicit TextTable(std::string_view alignment) : alignment_(alignment) {}

  TextTable& row(std::vector<std::string> cells) {
    rows_.push_back(std::move(cells));
    return *this;
  }
  /// Indented by two. If it is too wide, its widest left-aligned column is wrapped.
  [[nodiscard]] std::string text() const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

/// Words wrapped to the width, ending in a newline.
std::string paragraph(std::string_view text, std::size_t indent = 0);

/// A bar that is `width` cells long when `share` is 1.
std::string bar(double share, int width);

}  // namespace ridgesim::cli
