#include "base/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {
namespace {

constexpr std::string_view automatic = "auto";

double bounded(const Field& field, std::string_view text, double before = 0) {
  const double value =
      field.unit.empty() ? parse_number(text) : parse_quantity(text, field.unit, before);
  const double scaled = value / field.scale();
  constexpr double rounding = 1e-12;
  if (scaled < field.least * (1 - rounding) || scaled > field.most * (1 + rounding)) {
    throw InputError("", fmt::format("'{}' is out of range; give {}", text, field.range()));
  }
  return value;
}

Count whole(const Field& field, std::string_view text) {
  const double value = bounded(field, text);
  if (std::abs(value - std::round(value)) > 1e-12 * value) {
    throw InputError("", fmt::format("'{}' is not a whole number; give {}", text, field.range()));
  }
  return std::llround(value);
}

bool flag(std::string_view text) {
  const std::string word = lower(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw InputError("", fmt::format("'{}' is neither true nor false; give one of them", text));
}

std::size_t chosen(const Field::Choice& choice, std::string_view text) {
  const auto found = std::find(choice.names.begin(), choice.names.end(), lower(text));
  if (found == choice.names.end()) {
    const std::vector<std::string> names(choice.names.begin(), choice.names.end());
    throw InputError("", fmt::format("unknown value '{}'; {}", text, suggestion(text, names)));
  }
  return static_cast<std::size_t>(found - choice.names.begin());
}

/// Up to and with the last dot.
std::string group_of_key(const std::string& key) { return key.substr(0, key.rfind('.') + 1); }

/// A few keys that are `key` with more of a path before its last word. Which of a list's parts was
/// meant is anyone's guess, so a part's name is never supplied.
std::vector<std::string> completions(const FieldTable& table, const std::string& key) {
  const std::string group = group_of_key(key);
  const std::string ending = "." + key.substr(group.size());
  const auto in_unnamed_part = [&](const Field& field) {
    return std::ranges::any_of(table, [&](const Field& list) {
      return std::holds_alternative<Field::List>(list.target) &&
             field.key.starts_with(list.key + ".") && group.size() <= list.key.size() + 1;
    });
  };
  constexpr std::size_t most = 3;
  std::vector<std::string> keys;
  for (const Field& field : table) {
    if (keys.size() < most && field.key.starts_with(group) && field.key.ends_with(ending) &&
        !in_unnamed_part(field))
      keys.push_back(field.key);
  }
  return keys;
}

}  // namespace

double Field::scale() const { return unit.empty() ? 1 : parse_unit(unit).scale; }

void Field::set(std::string_view text) const {
  const bool open = lower(text) == automatic;
  try {
    std::visit(Overloaded{[&](Count* member) {
                            *member = open && takes_auto ? automatic_count : whole(*this, text);
                          },
                          [&](double* member) { *member = bounded(*this, text, *member); },
                          [&](bool* member) { *member = flag(text); },
                          [&](std::string* member) { *member = text; },
                          [&](const Text& member) { member.set(text); },
                          [&](std::optional<Count>* member) {
                            *member = open ? std::nullopt : std::optional(whole(*this, text));
                          },
                          [&](std::optional<bool>* member) {
                            *member = open ? std::nullopt : std::optional(flag(text));
                          },
                          [&](const Choice& choice) {
                            choice.set(open && choice.optional
                                           ? std::nullopt
                                           : std::optional(chosen(choice, text)));
                          },
                          [&](const List& list) { list.arrange(split(text, ",")); }},
               target);
  } catch (const InputError& error) {
    throw InputError(key, error.what());
  }
}

std::string Field::text() const {
  if (takes_auto && *std::get<Count*>(target) == automatic_count) return std::string(automatic);
  return std::visit(
      Overloaded{[&](double* member) {
                   return unit.empty() ? fmt::format("{}", *member) : exact_text(*member, unit);
                 },
                 []<class T>(std::optional<T>* member) {
                   return *member ? fmt::format("{}", **member) : std::string(automatic);
                 },
                 [](auto* member) { return fmt::format("{}", *member); },
                 [](const Choice& choice) {
                   const auto index = choice.get();
                   return std::string(index ? choice.names[*index] : automatic);
                 },
                 [](const Text& member) { return member.get(); },
                 [](const List& list) { return join(list.names(), ","); }},
      target);
}

bool Field::holds_same_as(const Field& other) const {
  return std::visit(
      [&]<class Target>(const Target& own) {
        const auto& theirs = std::get<Target>(other.target);
        if constexpr (std::is_pointer_v<Target>) {
          return *own == *theirs;
        } else if constexpr (std::is_same_v<Target, List>) {
          return own.names() == theirs.names();
        } else {
          return own.get() == theirs.get();
        }
      },
      target);
}

std::string Field::range() const {
  const std::string span =
      fmt::format("{:g} to {:g}{}{}", least, most, unit.empty() ? "" : " ", unit);
  return std::visit(
      Overloaded{[&](Count*) { return span + (takes_auto ? ", or auto" : ""); },
                 [&](double*) { return std::string(span); },
                 [&](std::optional<Count>*) { return span + ", or auto"; },
                 [](bool*) { return std::string("true, false"); },
                 [](std::optional<bool>*) { return std::string("true, false, auto"); },
                 [](std::string*) { return std::string("text"); },
                 [](const Text&) { return std::string("text"); },
                 [](const Choice& choice) {
                   return join(choice.names) + (choice.optional ? ", auto" : "");
                 },
                 [](const List&) { return std::string("a list of named parts"); }},
      target);
}

void Fields::add_changed(FieldTable& own, const FieldTable& defaults) const {
  for (std::size_t index = 0; index < own.size(); ++index) {
    if (!own[index].holds_same_as(defaults[index])) add(std::move(own[index])).help = {};
  }
}

const Field* find_field(const FieldTable& table, std::string_view key) {
  const auto found = std::find_if(table.begin(), table.end(),
                                  [&](const Field& field) { return field.key == key; });
  return found == table.end() ? nullptr : &*found;
}

const Field& field_at(const FieldTable& table, const std::string& key) {
  if (const Field* field = find_field(table, key)) return *field;
  std::vector<std::string> keys;
  std::vector<std::string> members;
  for (const Field& field : table) {
    keys.push_back(field.key);
    if (field.key.starts_with(key + ".")) members.push_back(field.key);
  }
  if (!members.empty()) {
    throw InputError(key, "is a group; set one of its keys, such as " + members.front());
  }
  // A key that lacks a part of its path is a likelier slip than a far-off spelling.
  if (const std::vector<std::string> longer = completions(table, key); !longer.empty()) {
    const std::string_view help = find_field(table, longer.front())->help;
    throw InputError(key,
                     "unknown key; did you mean '" + join(longer, "' or '") + "'?" +
                         (longer.size() == 1 && !help.empty() ? fmt::format(" ({})", help) : ""));
  }
  for (const Field& field : table) {
    if (field.derived_key.empty()) continue;
    const std::string derived = "." + group_of_key(field.key) + std::string(field.derived_key);
    if (derived.ends_with("." + key)) throw InputError(key, std::string(field.derived_advice));
  }
  if (is_close(lower(key), nearest(key, keys)))
    throw InputError(key, "unknown key; " + suggestion(key, keys));
  // With nothing spelt like it, the other keys of its group are the best guide.
  const std::string group = group_of_key(key);
  std::vector<std::string> beside;
  for (const std::string& own : keys) {
    if (group.empty() || !own.starts_with(group)) continue;
    const std::string part = own.substr(group.size(), own.find('.', group.size()) - group.size());
    if (std::ranges::count(beside, part) == 0) beside.push_back(part);
  }
  constexpr std::size_t most_listed = 24;
  throw InputError(key, beside.empty() || beside.size() > most_listed
                            ? "unknown key; `ridgesim list --keys` has them all"
                            : "unknown key; its group has " + join(beside));
}

}  // namespace ridgesim
