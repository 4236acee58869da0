#pragma once

#include <string>

#include "study/result.hpp"

namespace ridgesim::api {

/// One chip with its dies, cores, stacks and links, sized by area, as an SVG document.
std::string to_svg(const Machine& machine);
/// The same, coloured by how busy each part is in a run on that machine.
std::string to_svg(const Machine& machine, const Result& run);

}  // namespace ridgesim::api
