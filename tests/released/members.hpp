#pragma once

#include <concepts>
#include <string>

#include "support/testing.hpp"

namespace released {

/// Compiles only if every value has exactly the type `T`.
template <class T>
void are(const std::same_as<T> auto&...) {}

/// The names of some enumerators, with spaces between them.
std::string spelt(auto first, auto... rest) {
  std::string text(ridgesim::name(first));
  ((text.append(" ").append(ridgesim::name(rest))), ...);
  return text;
}

}  // namespace released
