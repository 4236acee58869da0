#include "base/text.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <limits>
#include <locale>
#include <numeric>

namespace ridgesim {
namespace {

constexpr std::size_t longest_compared = 200;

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

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

}  // namespace

bool is_close(std::string_view word, std::string_view option) {
  if (word.size() > longest_compared) return false;
  const auto differ = std::ranges::mismatch(word, option).in1 - word.begin();
  const std::size_t shared = word.substr(0, static_cast<std::size_t>(differ)).rfind('.') + 1;
  word.remove_prefix(shared);
  option.remove_prefix(shared);
  const bool part = std::min(word.size(), option.size()) > 1 &&
                    (option.find(word) != std::string_view::npos || word.starts_with(option));
  return part || 5 * edit_distance(word, option) <= 2 * std::max(word.size(), option.size()) ||
         std::ranges::is_permutation(word, option);
}

std::string lower(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string_view trim(std::string_view text) {
  const auto kept = boost::trim_copy_if(boost::make_iterator_range(text), is_blank);
  return {kept.begin(), kept.end()};
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  boost::split(pieces, text, [&](char c) { return separators.find(c) != std::string_view::npos; });
  for (std::string& piece : pieces) boost::trim_if(piece, is_blank);
  std::erase(pieces, "");
  return pieces;
}

std::string nearest(std::string_view word, const std::vector<std::string>& options) {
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
  const std::string best = nearest(word, options);
  const bool few = options.size() <= most_listed;
  if (!is_close(lower(word), lower(best)))
    return few ? "the choices are " + join(options)
               : "nothing is spelt like it, so see `ridgesim list` or the command's --help";
  const std::string guess = "did you mean '" + best + "'?";
  return few && options.size() > 1 ? guess + " (choices: " + join(options) + ")" : guess;
}

}  // namespace ridgesim
