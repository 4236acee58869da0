#include "base/text.hpp"

#include <algorithm>
#include <cctype>
#include <limits>
#include <numeric>

namespace ridgesim {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string_view trim(std::string_view text) {
  const auto first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const auto end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = trim(text.substr(0, end)); !piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string nearest(std::string_view word, const std::vector<std::string>& options) {
  constexpr std::size_t longest_compared = 200;
  const std::string wanted = lower(word.substr(0, longest_compared));
  std::string best;
  double best_distance = std::numeric_limits<double>::infinity();
  for (const std::string& option : options) {
    // Leaving off the end or the start of a name is a smaller slip than its length suggests.
    const bool part = option.starts_with(wanted) || option.ends_with("." + wanted);
    const double distance = static_cast<double>(edit_distance(wanted, option)) * (part ? 0.1 : 1);
    if (distance < best_distance) {
      best_distance = distance;
      best = option;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& options) {
  constexpr std::size_t most_listed = 12;
  if (options.empty()) return "there are none to choose from";
  std::string guess = "did you mean '" + nearest(word, options) + "'?";
  if (options.size() == 1 || options.size() > most_listed) return guess;
  return guess + " (choices: " + join(options) + ")";
}

}  // namespace ridgesim
