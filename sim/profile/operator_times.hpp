#pragma once

#include <string>
#include <vector>

#include "profile/profile.hpp"

namespace ridgesim {

/// All the calls of one operator with one shape. The times are those of one step.
struct OperatorTime {
  std::string name;
  std::string shape;   ///< In the keys of `ridgesim kernel`.
  std::string kernel;  ///< The one that took the most of its time.
  KernelClass kernel_class = KernelClass::product;
  double calls = 0;
  Seconds measured;
  Seconds predicted;
  Bound bound = Bound::compute;

  [[nodiscard]] Seconds winnable() const { return std::max(Seconds{}, measured - predicted); }
};

/// Each operator whose inputs the profile has and the machine can run, the most winnable first.
std::vector<OperatorTime> operator_times(const Profile& profile, const Machine& machine,
                                         Count steps);

}  // namespace ridgesim
