#include "cli/terminal.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace ridgesim::cli {
namespace {

constexpr std::size_t page_width = 100;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }
std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) return {std::string(text)};
  std::vector<std::string> lines{""};
  for (const std::string& word : split(text, " \n")) {
    if (!lines.back().empty() && width_of(lines.back()) + 1 + width_of(word) > width)
      lines.emplace_back();
    if (!lines.back().empty()) lines.back() += ' ';
    for (const char byte : word) {
      if (starts_character(byte) && width_of(lines.back()) == width) lines.emplace_back();
      lines.back() += byte;
    }
  }
  return lines;
}

}  // namespace

std::string TextTable::text() const {
  constexpr std::size_t gap = 2;
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& cells : rows_) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      widths[i] = std::max(widths[i], width_of(cells[i]));
  }
  constexpr std::size_t narrowest = 10;
  for (auto total = std::reduce(widths.begin(), widths.end(), gap * widths.size());
       total > page_width; --total) {
    std::size_t* widest = nullptr;
    for (std::size_t i = 0; i < widths.size(); ++i) {
      if (alignment_[i] == 'l' && widths[i] > (widest != nullptr ? *widest : narrowest))
        widest = &widths[i];
    }
    if (widest != nullptr) --*widest;
  }

  std::string text;
  for (const auto& cells : rows_) {
    std::vector<std::vector<std::string>> wrapped;
    std::size_t height = 1;
    for (std::size_t i = 0; i < cells.size(); ++i)
      height = std::max(height, wrapped.emplace_back(wrap(cells[i], widths[i])).size());
    for (std::size_t depth = 0; depth < height; ++depth) {
      std::string line;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string cell = depth < wrapped[i].size() ? wrapped[i][depth] : "";
        const std::string padding(widths[i] - width_of(cell), ' ');
        line.append(gap, ' ').append(alignment_[i] == 'l' ? cell + padding : padding + cell);
      }
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return text;
}

std::string paragraph(std::string_view text, std::size_t indent) {
  std::string result;
  for (const std::string& line : wrap(text, page_width - indent))
    result.append(indent, ' ').append(line).append("\n");
  return result;
}

std::string bar(double share, int width) {
  std::string cells(static_cast<std::size_t>(std::lround(std::clamp(share, 0.0, 1.0) * width)),
                    '#');
  return cells;
}

}  // namespace ridgesim::cli
