#include "input/arguments.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "base/units.hpp"
#include "input/text_file.hpp"

namespace ridgesim {
namespace {

/// The unit that follows a number, or nothing if it is a plain number such as 16k.
std::string unit_of(const std::string& text) {
  try {
    parse_number(text);
    return "";
  } catch (const InputError&) {
    const auto start = text.find_first_not_of("0123456789.+-_e ");
    if (start == 0 || start == std::string::npos) throw;
    return text.substr(start);
  }
}

void append_range(const std::string& range, std::vector<std::string>& values) {
  const auto dots = range.find("..");
  const auto colon = std::min(range.find(':', dots), range.size());
  const std::string low(trim(range.substr(0, dots)));
  const std::string high(trim(range.substr(dots + 2, colon - dots - 2)));
  const std::string step = colon < range.size() ? std::string(trim(range.substr(colon + 1))) : "1";
  const std::string unit = unit_of(low).empty() ? unit_of(high) : unit_of(low);
  const auto read = [&](const std::string& text) {
    if (unit_of(text).empty()) return parse_number(text);
    if (unit.empty())
      throw InputError(
          "", fmt::format("the step '{}' has a unit and the range has none; give the ends one too",
                          text));
    return parse_quantity(text, unit) / parse_unit(unit).scale;
  };
  const bool geometric = step.starts_with('x') || step.starts_with('*');
  const double first = read(low);
  const double last = read(high);
  const double stride = geometric ? parse_number(step.substr(1)) : read(step);
  if (last < first || stride <= (geometric ? 1 : 0) || (geometric && first <= 0)) {
    throw InputError(
        "", fmt::format("'{}' does not rise; write a range like 8..64:8 or 8..1024:x2", range));
  }
  const double steps = std::floor(
      (geometric ? std::log(last / first) / std::log(stride) : (last - first) / stride) + 1e-9);
  constexpr double most_values = 1e6;
  if (steps + static_cast<double>(values.size()) >= most_values) {
    throw InputError("",
                     fmt::format("'{}' has more than a million values; use a larger step", range));
  }
  for (int index = 0; index <= steps; ++index) {
    const double value = geometric ? first * std::pow(stride, index) : first + stride * index;
    values.push_back(fmt::format("{:.12g}{}{}", value, unit.empty() ? "" : " ", unit));
  }
}

}  // namespace

Entry parse_argument(const std::string& argument) {
  const std::string text = clean_text(argument);
  const auto equals = text.find('=');
  const Location where{"argument"};
  if (equals == std::string::npos || equals == 0) {
    throw InputError(
        where, "",
        fmt::format("'{}' is not a setting; write KEY=VALUE, and quote a value that has a space",
                    text));
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1))),
          where};
}

std::vector<std::string> list_items(const Entry& argument) {
  std::vector<std::string> items = split(argument.value, ",");
  for (std::size_t index = 1; index < items.size(); ++index) {
    const std::string& item = items[index];
    if (item.starts_with('0') && std::min(item.size(), item.find_first_not_of("0123456789")) == 3)
      throw InputError(argument.where, argument.key,
                       fmt::format("'{},{}' is two values, since a comma separates them here; "
                                   "write numbers without commas",
                                   items[index - 1], item));
  }
  return items;
}

std::vector<std::string> expand_values(const Entry& argument) {
  const std::vector<std::string> items = list_items(argument);
  std::vector<std::string> values;
  try {
    for (const std::string& item : items) {
      const bool range =
          item.find("..") != std::string::npos && item.find_first_of("0123456789") == 0;
      range ? append_range(item, values) : values.push_back(item);
    }
  } catch (const InputError& error) {
    throw InputError(argument.where, argument.key, error.what());
  }
  if (values.empty()) throw InputError(argument.where, argument.key, "has no value; give one");
  return values;
}

}  // namespace ridgesim
