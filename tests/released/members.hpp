#pragma once

#include <concepts>
#include <string>

#include "support/testing.hpp"

namespace released {

/// Compiles only if every value has exactly the type `T`.
template <class T>
void are(const std::same_as<T> auto&...) {}

/// Compiles only if every value can be read, compared and set as a string.
template <class... Text>
void are_text(const Text&...) {
  static_assert((std::convertible_to<const Text&, const std::string&> && ...));
  static_assert((std::assignable_from<Text&, const char*> && ...));
  static_assert(
      (std::convertible_to<decltype(std::declval<Text>() == std::string()), bool> && ...));
}

/// The names of some enumerators, with spaces between them.
std::string spelt(auto first, auto... rest) {
  std::string text(ridgesim::name(first));
  ((text.append(" ").append(ridgesim::name(rest))), ...);
  return text;
}

}  // namespace released
