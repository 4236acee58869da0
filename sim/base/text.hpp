#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ridgesim {

std::string lower(std::string_view text);
std::string_view trim(std::string_view text);

/// The trimmed pieces between any of the separators, without empty ones.
std::vector<std::string> split(std::string_view text, std::string_view separators);

template <class Range>
std::string join(const Range& pieces, std::string_view separator = ", ") {
  std::string text;
  for (const auto& piece : pieces) {
    if (!text.empty()) text += separator;
    text += piece;
  }
  return text;
}

/// The option that takes the fewest edits to reach, or nothing if there are no options.
std::string nearest(std::string_view word, const std::vector<std::string>& options);

/// "did you mean 'x'?", followed by the options when they are few.
std::string suggestion(std::string_view word, const std::vector<std::string>& options);

/// A slip changes under two letters in five, or leaves a part off. For a dotted key, that is judged
/// from the first part in which the two differ.
bool is_close(std::string_view word, std::string_view option);

}  // namespace ridgesim
