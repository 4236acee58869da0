#include "api/design.hpp"

#include "api/json.hpp"
#include "input/expand.hpp"
#include "sweep/design_planning.hpp"
#include "sweep/design_running.hpp"
#include "sweep/packing.hpp"

namespace ridgesim::api {

DesignPlan plan_design(const Source& machine, const std::vector<Source>& workloads,
                       const DesignOptions& options) {
  std::vector<Entries> mix;
  for (const Source& workload : workloads) mix.push_back(workload.entries);
  return design_of(machine.entries, mix, options);
}

DesignPlan plan_design_study(const std::string& name, const DesignOptions& options) {
  return design_of_study(name, options);
}

DesignOutcome design(const DesignPlan& plan, const DesignHooks& hooks) {
  return run_design(plan, hooks, stored_json);
}

Source redesigned(Source machine, const Settings& settings, const std::string& name) {
  Entries changes;
  bool other_chip = false;
  for (const auto& [key, value] : settings) {
    changes.push_back({key, value, {"argument"}});
    other_chip = other_chip || key.starts_with("chip.");
  }
  const std::string origin = std::get<Machine>(describe_source(machine).subject).name;
  changes.push_back({"name", name, {"argument"}});
  changes.push_back({"description",
                     origin + (settings.empty() ? "" : " with " + to_string(settings)),
                     {"argument"}});
  append_expanded(machine.entries, changes, Side::machine);
  if (other_chip) {
    std::erase_if(machine.entries,
                  [](const Entry& entry) { return entry.key.starts_with("chip.datasheet."); });
  }
  return machine;
}

std::string evaluate_orders(const std::string& packed, std::span<const RunOrder> orders) {
  // A worker's thread is given many chunks of one search, and reads its descriptions once.
  struct Unpacked {
    std::string packed;
    SweepSpace space;
    Benches benches;
  };
  thread_local std::shared_ptr<Unpacked> last;
  if (!last || last->packed != packed) {
    auto fresh = std::make_shared<Unpacked>();
    fresh->space = unpack_space(packed);
    fresh->packed = packed;
    last = std::move(fresh);
  }
  const std::shared_ptr<Unpacked> own = last;
  std::vector<Summary> runs = own->benches.evaluate(
      own->space, orders.size(), [&](std::size_t i) { return site_of(own->space, orders[i]); });
  for (std::size_t index = 0; index < runs.size(); ++index)
    runs[index].place = static_cast<Count>(orders[index].back());
  return pack_summaries(runs);
}

}  // namespace ridgesim::api
