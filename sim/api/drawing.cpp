#include "api/drawing.hpp"

#include "drawing/machine_svg.hpp"

namespace ridgesim::api {

std::string to_svg(const Machine& machine) { return machine_svg(machine, nullptr); }

std::string to_svg(const Machine& machine, const Result& run) {
  return machine_svg(machine, run.fits() ? &run : nullptr);
}

}  // namespace ridgesim::api
