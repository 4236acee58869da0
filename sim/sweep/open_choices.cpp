#include "sweep/open_choices.hpp"

#include <algorithm>

namespace ridgesim {

std::vector<std::string> open_choice_notes(const SweepSpace& space,
                                           const std::vector<Objective>& objectives,
                                           const std::vector<Constraint>& constraints,
                                           Count most_chips) {
  const auto is_latency = [](const auto& own) {
    return own.figure.name().starts_with("ttft") || own.figure.name().starts_with("tpot");
  };
  const bool judges_latency =
      std::ranges::any_of(objectives, is_latency) || std::ranges::any_of(constraints, is_latency);
  bool open_plan = false;
  bool open_batch = false;
  for (const SweepCase& own : space.cases) {
    const auto sweeps = [&](const char* key) {
      return std::ranges::count(own.axes, key, &Axis::key) > 0;
    };
    const Workload& workload = own.variants.front().workload;
    open_plan |= !workload.plan.tp && !sweeps("plan.tp") && !workload.job.serving.target.given();
    open_batch |=
        workload.job.trains() && !workload.job.batch && !sweeps("job.batch") && sweeps("chips");
  }
  std::vector<std::string> notes;
  if (judges_latency && open_plan && most_chips > 1)
    notes.emplace_back(
        "each point has the plan with the most throughput, and another plan may have a lower "
        "latency; to try others, add a range such as plan.tp=1,2,4,8");
  constexpr Count usual_batch = 512;
  if (open_batch && most_chips > usual_batch)
    notes.emplace_back(
        "job.batch is not given, so past 512 chips it grows to a sequence for each chip; give it "
        "to compare the sizes on one job");
  return notes;
}

}  // namespace ridgesim
