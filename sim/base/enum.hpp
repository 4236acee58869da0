#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace ridgesim {

/// An enum is given its spellings by a function `names_of(E)` beside it, in the order of its
/// values.
template <class E>
concept NamedEnum = requires(E value) { names_of(value); };

template <class... Words>
constexpr auto words(Words... spellings) {
  return std::array<std::string_view, sizeof...(Words)>{spellings...};
}

template <NamedEnum E>
inline constexpr auto enum_names = names_of(E{});

template <NamedEnum E>
constexpr std::string_view name(E value) {
  return enum_names<E>[static_cast<std::size_t>(value)];
}

template <NamedEnum E>
constexpr auto all() {
  std::array<E, enum_names<E>.size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<E>(i);
  return values;
}

/// The value with this spelling, if there is one.
template <NamedEnum E>
constexpr std::optional<E> named(std::string_view spelling) {
  for (const E value : all<E>()) {
    if (name(value) == spelling) return value;
  }
  return std::nullopt;
}

/// One value for each member of an enum.
template <NamedEnum E, class T>
struct EnumMap {
  std::array<T, enum_names<E>.size()> values{};

  constexpr T& operator[](E key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const T& operator[](E key) const { return values[static_cast<std::size_t>(key)]; }
  bool operator==(const EnumMap&) const = default;

  [[nodiscard]] constexpr T sum() const {
    T total{};
    for (const T& value : values) total += value;
    return total;
  }
  constexpr void add(const EnumMap& other, double weight = 1) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += other.values[i] * weight;
  }
  [[nodiscard]] constexpr E largest() const {
    std::size_t best = 0;
    for (std::size_t i = 1; i < values.size(); ++i) best = values[best] < values[i] ? i : best;
    return static_cast<E>(best);
  }
};

}  // namespace ridgesim
