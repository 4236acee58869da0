#include "input/yaml_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace ridgesim {
namespace {

std::string quoted(const std::string& text) {
  std::string result = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      result += fmt::format("\\x{:02x}", c);
      continue;
    }
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

}  // namespace

// A table keeps each group's keys together, so one pass with the open groups as a stack is enough.
std::string write_yaml(const FieldTable& fields, bool annotated) {
  std::string yaml;
  std::vector<std::string> open;
  std::set<std::string> lists;
  for (const Field& field : fields) {
    const std::vector<std::string> path = split(field.key, ".");
    const auto shared = static_cast<std::size_t>(
        std::mismatch(open.begin(), open.end(), path.begin(), path.end() - 1).first - open.begin());
    std::string parent;
    for (std::size_t depth = 0; depth + 1 < path.size(); ++depth) {
      if (depth >= shared) {
        yaml += std::string(2 * depth, ' ') +
                (lists.contains(parent) ? "- name: " + quoted(path[depth]) : path[depth] + ":") +
                "\n";
      }
      parent += (depth > 0 ? "." : "") + path[depth];
    }
    open.assign(path.begin(), path.end() - 1);

    std::string value = " " + (field.is_text() ? quoted(field.text()) : field.text());
    if (std::holds_alternative<Field::List>(field.target)) {
      value = field.text().empty() ? " []" : "";
      lists.insert(field.key);
      open = path;
    }
    const std::string line = std::string(2 * (path.size() - 1), ' ') + path.back() + ":" += value;
    yaml += annotated && !field.help.empty() ? fmt::format("{:<38}  # {}\n", line, field.help)
                                             : line + "\n";
  }
  return yaml;
}

}  // namespace ridgesim
