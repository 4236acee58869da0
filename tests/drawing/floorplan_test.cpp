#include "drawing/floorplan.hpp"

#include <algorithm>

#include "api/load.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("A floorplan's dies have the model's area, and no die or stack lies on another") {
  const std::string chip = GENERATE("h100-sxm", "b200", "tpu-v5p", "rtx-4090", "groq-lpu");
  CAPTURE(chip);
  const api::Inputs inputs = api::load(chip, "llama-3.2-1b", {});
  const Machine& machine = inputs.scenario.machine;
  const Floorplan plan = floorplan_of(machine);
  const auto total = [](const std::vector<Rectangle>& places) {
    double mm2 = 0;
    for (const Rectangle& place : places) mm2 += place.area();
    return mm2;
  };
  std::vector<Rectangle> inside;
  for (const Floorplan::Part& part : plan.parts) inside.push_back(part.place);
  CHECK(total(plan.dies) == Approx(silicon_cost(machine).area_mm2.sum()));
  CHECK(total(inside) == Approx(total(plan.dies)));
  const Memory& memory = machine.chip.memory;
  CHECK(std::ssize(plan.stacks) ==
        (memory.stack.mounting == Mounting::interposer ? memory.stacks : 0));

  std::vector<Rectangle> outside = plan.dies;
  for (const Floorplan::MemoryStack& stack : plan.stacks) outside.push_back(stack.place);
  for (const Rectangle& a : outside) {
    CHECK(std::ranges::count_if(outside, [&](const Rectangle& b) {
            return std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x) > 1e-6 &&
                   std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y) > 1e-6;
          }) == 1);
  }
}

}  // namespace ridgesim
