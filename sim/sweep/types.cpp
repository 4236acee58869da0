#include "sweep/types.hpp"

#include <algorithm>

#include "base/format.hpp"

namespace ridgesim::api {

std::string Claim::text(const std::optional<double>& value) const {
  if (!value) return "-";
  return over ? pretty_number(*value) + "x" : figure.text(*value);
}

std::vector<std::string> Sweep::swept_keys() const {
  std::vector<std::string> keys;
  for (const SweepCase& own : sweeper->space().cases) {
    for (const Axis& axis : own.axes) {
      if (std::ranges::count(keys, axis.key) == 0) keys.push_back(axis.key);
    }
  }
  return keys;
}

}  // namespace ridgesim::api
