#include "base/statistics.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <numbers>

namespace ridgesim {

double normal_quantile(double share) {
  return std::numbers::sqrt2 * boost::math::erf_inv(2 * share - 1);
}

// Blom's formula.
double expected_largest(Count draws) {
  return draws > 1 ? normal_quantile((real(draws) - 0.375) / (real(draws) + 0.25)) : 0;
}

}  // namespace ridgesim
