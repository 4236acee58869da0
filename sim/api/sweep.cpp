#include "api/sweep.hpp"

#include "api/json.hpp"
#include "sweep/packing.hpp"
#include "sweep/planning.hpp"
#include "sweep/running.hpp"

namespace ridgesim::api {
namespace {

std::vector<Entries> entries_of_each(const std::vector<Source>& sources) {
  std::vector<Entries> each;
  for (const Source& source : sources) each.push_back(source.entries);
  return each;
}

}  // namespace

Sweep plan_sweep(const std::vector<Source>& machines, const std::vector<Source>& workloads,
                 const SweepOptions& options) {
  return sweep_of(entries_of_each(machines), entries_of_each(workloads), options);
}

Sweep plan_study(const std::string& name, const SweepOptions& options) {
  return sweep_of_study(name, options);
}

Seconds estimate(const Sweep& sweep) { return time_to_run(sweep); }

SweepOutcome sweep(const Sweep& plan, const SweepHooks& hooks) {
  return run_sweep(plan, hooks, to_json(plan));
}

std::string pack(const SweepSpace& space) { return pack_space(space); }

std::shared_ptr<Sweeper> unpack_sweeper(const std::string& packed) {
  return std::make_shared<Sweeper>(unpack_space(packed));
}

std::string evaluate_packed(Sweeper& sweeper, std::span<const Count> places) {
  return pack_summaries(sweeper.evaluate(places));
}

std::vector<Summary> unpack_points(const std::vector<std::string>& chunks) {
  return unpack_summaries(chunks);
}

}  // namespace ridgesim::api
