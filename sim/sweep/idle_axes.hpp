#pragma once

#include <string>
#include <vector>

#include "study/sweeper.hpp"

namespace ridgesim {

/// The swept keys of a grid that change no figure between points that differ in nothing else.
std::vector<std::string> idle_axes(const SweepSpace& space, const std::vector<Summary>& points);

}  // namespace ridgesim
