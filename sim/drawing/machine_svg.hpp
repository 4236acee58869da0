#pragma once

#include <string>

#include "study/result.hpp"

namespace ridgesim {

/// One chip with its stacks and links, sized by area. With a run on that machine, each part's
/// colour is the share of the time for which it is busy. Without one, it only tells parts apart.
std::string machine_svg(const Machine& machine, const Result* run);

}  // namespace ridgesim
