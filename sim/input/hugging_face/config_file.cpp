#include "input/hugging_face/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace ridgesim::hugging_face {
namespace {

/// Python writes Infinity and NaN, which JSON lacks.
std::string with_nulls(std::string_view text, const std::string& file) {
  constexpr int deepest = 32;
  std::string result;
  result.reserve(text.size());
  bool in_string = false;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (!in_string && (letter == '-' || letter == 'I' || letter == 'N')) {
      const auto special = std::to_array<std::string_view>({"-Infinity", "Infinity", "NaN"});
      const auto* found = std::ranges::find_if(
          special, [&](auto word) { return text.substr(i).starts_with(word); });
      if (found != special.end()) {
        result += "null";
        i += found->size() - 1;
        continue;
      }
    }
    result += letter;
    if (letter == '"') in_string = !in_string;
    if (in_string && letter == '\\' && i + 1 < text.size()) result += text[++i];
    if (!in_string && (letter == '}' || letter == ']')) --depth;
    if (!in_string && (letter == '{' || letter == '[') && ++depth > deepest)
      throw InputError(
          {file}, "",
          fmt::format("nests more than {} deep; check that it is the right file", deepest));
  }
  return result;
}

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace

ConfigFile::ConfigFile(const std::string& text, std::string name)
    : text_(with_nulls(text, name)), name_(std::move(name)) {
  try {
    root_ = Json::parse(text_, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    throw InputError({name_, line_at(text_, error.byte)}, "",
                     "is not valid JSON; look for a stray comma, quote or bracket here");
  } catch (const Json::exception&) {
    throw InputError({name_}, "", "holds a number too large to read; mend it");
  }
  if (!root_.is_object())
    throw InputError({name_}, "", "holds no JSON object; check that it is the right file");
}

Location ConfigFile::place(const std::string& key, const std::string& within) const {
  const std::size_t start = within.empty() ? 0 : text_.find('"' + within + '"');
  const std::size_t offset = text_.find('"' + key + '"', start == std::string::npos ? 0 : start);
  return {name_, offset == std::string::npos ? 0 : line_at(text_, offset)};
}

const Json& member(const Json& object, std::string_view key) {
  static const Json nothing;
  const auto found = object.find(key);
  return found != object.end() ? *found : nothing;
}

std::string text_of(const Json& object, std::string_view key) {
  const Json& value = member(object, key);
  return value.is_string() ? std::string(trim(value.get_ref<const std::string&>())) : "";
}

}  // namespace ridgesim::hugging_face
