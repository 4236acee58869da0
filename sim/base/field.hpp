#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/enum.hpp"
#include "base/parsed.hpp"
#include "base/quantity.hpp"

namespace ridgesim {

constexpr Count automatic_count = -1;

/// One key of a description, bound to the member that holds its value. Parsing, overrides, sweeps,
/// `show`, error hints and the key reference all work from these. A field's default is the
/// member's initial value.
struct Field {
  struct Choice {
    std::span<const std::string_view> names;
    std::function<std::optional<std::size_t>()> get;
    std::function<void(std::optional<std::size_t>)> set;
    bool optional = false;
  };
  /// A list of named parts. Its value is their names; their own fields follow it in the table.
  struct List {
    std::function<std::vector<std::string>()> names;
    std::function<void(const std::vector<std::string>&)> arrange;
  };
  /// The text of a `Parsed` member.
  struct Text {
    std::function<std::string()> get;
    std::function<void(std::string_view)> set;
  };
  using Target = std::variant<Count*, double*, bool*, std::string*, Choice, List,
                              std::optional<Count>*, std::optional<bool>*, Text>;

  std::string key;
  std::string_view help;
  Target target;
  std::string_view unit = {};  ///< Empty for a plain number.
  double least = 0;            ///< Bounds, in `unit`.
  double most = 0;
  bool is_required = false;
  bool is_calibrated = false;  ///< `calibrate` may move it within its bounds.
  /// A key of the same group that users look for, but that follows from this one; and what to say.
  std::string_view derived_key = {};
  std::string_view derived_advice = {};
  bool is_inferable =
      false;  ///< A fact that may be unknown, which `calibrate` sets if it is named.

  bool takes_auto = false;  ///< A count for which `auto` is kept as `automatic_count`.

  Field& or_auto() {
    takes_auto = true;
    return *this;
  }
  Field& required() {
    is_required = true;
    return *this;
  }
  Field& calibrated() {
    is_calibrated = true;
    return *this;
  }
  Field& inferable() {
    is_inferable = true;
    return *this;
  }
  Field& determines(std::string_view sibling, std::string_view advice) {
    derived_key = sibling;
    derived_advice = advice;
    return *this;
  }

  /// Whether it takes free text, and not a number, a flag, a choice or a list.
  [[nodiscard]] bool is_text() const {
    return std::holds_alternative<std::string*>(target) || std::holds_alternative<Text>(target);
  }
  /// Reads a value as users write it. Throws InputError, with no location.
  void set(std::string_view text) const;
  /// Text that `set` reads back exactly.
  [[nodiscard]] std::string text() const;
  /// Whether another table's field of the same key has the same value.
  [[nodiscard]] bool holds_same_as(const Field& other) const;
  /// The values that it takes, in words.
  [[nodiscard]] std::string range() const;
  /// Base units in one `unit`.
  [[nodiscard]] double scale() const;
};

using FieldTable = std::deque<Field>;

const Field* find_field(const FieldTable& table, std::string_view key);
/// Throws InputError with the nearest valid spelling.
const Field& field_at(const FieldTable& table, const std::string& key);

/// Declares fields under a common prefix. Each description has a `declare(Fields, T&)` beside it.
class Fields {
 public:
  /// Without `parts`, a list is declared but not its parts.
  explicit Fields(FieldTable& table, std::string prefix = "", bool parts = true)
      : table_(&table), prefix_(std::move(prefix)), parts_(parts) {}

  [[nodiscard]] Fields operator/(std::string_view group) const {
    return Fields(*table_, prefix_ + std::string(group) + ".", parts_);
  }

  /// A count, an optional count (`auto`) or a plain number.
  template <class T>
  Field& number(std::string_view key, T& member, double least, double most,
                std::string_view help) const {
    return add({std::string(key), help, &member, {}, least, most});
  }
  template <Dimension D>
  Field& quantity(std::string_view key, Quantity<D>& member, double least, double most,
                  std::string_view unit, std::string_view help) const {
    return add({std::string(key), help, &member.value, unit, least, most});
  }
  /// A flag, an optional flag (`auto`) or free text.
  template <class T>
  Field& value(std::string_view key, T& member, std::string_view help) const {
    return add({std::string(key), help, &member});
  }
  template <class T, T (*parse)(const std::string&)>
  Field& value(std::string_view key, Parsed<T, parse>& member, std::string_view help) const {
    return add({std::string(key), help,
                Field::Text{[&member] { return member.text(); },
                            [&member](std::string_view text) { member = text; }}});
  }
  template <NamedEnum E>
  Field& choice(std::string_view key, E& member, std::string_view help) const {
    return add(
        {std::string(key), help,
         Field::Choice{enum_names<E>, [&member] { return static_cast<std::size_t>(member); },
                       [&member](auto index) { member = static_cast<E>(index.value_or(0)); }}});
  }
  template <NamedEnum E>
  Field& choice(std::string_view key, std::optional<E>& member, std::string_view help) const {
    const auto get = [&member] {
      return member ? std::optional(static_cast<std::size_t>(*member)) : std::nullopt;
    };
    const auto set = [&member](auto index) {
      member = index ? std::optional(static_cast<E>(*index)) : std::nullopt;
    };
    return add({std::string(key), help, Field::Choice{enum_names<E>, get, set, true}});
  }

  /// Parts that have a `name` and a `declare`. Arranging them invalidates the table. In a
  /// `brief` list a part has only the keys that it changes, and they have no help.
  template <class Part>
  void list(std::string_view key, std::vector<Part>& parts, std::string_view help,
            bool brief = false) const {
    const auto names = [&parts] {
      std::vector<std::string> result;
      result.reserve(parts.size());
      for (const Part& part : parts) result.push_back(part.name);
      return result;
    };
    const auto arrange = [&parts](const std::vector<std::string>& wanted) {
      parts.assign(wanted.size(), Part{});
      for (std::size_t i = 0; i < wanted.size(); ++i) parts[i].name = wanted[i];
    };
    add({std::string(key), help, Field::List{names, arrange}});
    if (!parts_) return;
    if (!brief) {
      for (Part& part : parts) declare(*this / key / part.name, part);
      return;
    }
    Part usual;
    FieldTable defaults;
    declare(Fields(defaults), usual);
    FieldTable own;
    for (Part& part : parts) {
      own.clear();
      declare(Fields(own), part);
      (*this / key / part.name).add_changed(own, defaults);
    }
  }

 private:
  Field& add(Field field) const {
    field.key.insert(0, prefix_);
    return table_->emplace_back(std::move(field));
  }

  void add_changed(FieldTable& own, const FieldTable& defaults) const;

  FieldTable* table_;
  std::string prefix_;
  bool parts_;
};

/// The table of a description, valid while the description stays where it is.
template <class Description>
FieldTable fields_of(Description& description) {
  FieldTable table;
  declare(Fields(table), description);
  return table;
}

}  // namespace ridgesim
