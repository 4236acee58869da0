#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/quantity.hpp"

namespace ridgesim {

/// Of at least one value.
inline double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Of at least one value, interpolated between neighbours. Reorders the values.
inline double quantile(std::vector<double>& values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto index = static_cast<std::ptrdiff_t>(place);
  const auto below = values.begin() + index;
  std::nth_element(values.begin(), below, values.end());
  if (below + 1 == values.end()) return *below;
  return *below + (*std::min_element(below + 1, values.end()) - *below) *
                      (place - static_cast<double>(index));
}

/// The value under which this share of a standard normal distribution lies.
double normal_quantile(double share);

/// How many standard deviations above the mean the largest of so many normal draws is expected.
double expected_largest(Count draws);

}  // namespace ridgesim
