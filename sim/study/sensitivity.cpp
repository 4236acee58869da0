#include "study/sensitivity.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

#include "execute/simulator.hpp"
#include "planning/planner.hpp"

namespace ridgesim {

namespace {

constexpr double more = 1.1;

struct Lever {
  std::string resource;
  std::string key;
  /// Returns the factor by which it raised the resource.
  std::function<double(Machine&)> raise;
  bool replans = false;
};

template <class Member>
std::function<double(Machine&)> scaling(Member member) {
  return [member](Machine& machine) {
    member(machine) *= more;
    return more;
  };
}

std::vector<Lever> levers_of(const Machine& machine) {
  const Chip& chip = machine.chip;
  std::vector<Lever> levers{
      {"cores", "chip.cores.count",
       [](Machine& m) {
         const double before = real(m.chip.cores.count);
         m.chip.cores.count = std::llround(std::max(before + 1, before * more));
         return real(m.chip.cores.count) / before;
       }},
      {"clock", "chip.clock", scaling([](Machine& m) -> auto& { return m.chip.clock; })},
      {"SRAM", "chip.cores.sram.capacity",
       scaling([](Machine& m) -> auto& { return m.chip.cores.sram.capacity; })}};
  for (std::size_t level = 0; level < chip.caches.size(); ++level) {
    const std::string& name = chip.caches[level].name;
    levers.push_back(
        {name + " cache", "chip.caches." + name + ".capacity",
         scaling([level](Machine& m) -> auto& { return m.chip.caches[level].capacity; })});
  }
  if (chip.memory.stacks > 0) {
    levers.push_back({"memory bandwidth", "chip.memory.stack.pin_rate",
                      scaling([](Machine& m) -> auto& { return m.chip.memory.stack.pin_rate; })});
    levers.push_back({"memory capacity", "chip.memory.stack.capacity",
                      scaling([](Machine& m) -> auto& { return m.chip.memory.stack.capacity; }),
                      true});
  }
  if (chip.power.limit.positive())
    levers.push_back({"power", "chip.power.limit",
                      scaling([](Machine& m) -> auto& { return m.chip.power.limit; })});
  Count inner = 1;
  for (std::size_t index = 0; index < machine.network.size() && machine.chips > inner; ++index) {
    const Tier& tier = machine.network[index];
    inner = tier.size;
    if (tier.link.bandwidth.positive()) {
      levers.push_back(
          {tier.name + " links", "network." + tier.name + ".link.bandwidth",
           scaling([index](Machine& m) -> auto& { return m.network[index].link.bandwidth; })});
    } else if (tier.oversubscription >= more) {
      levers.push_back(
          {tier.name + " links", "network." + tier.name + ".oversubscription", [index](Machine& m) {
             m.network[index].oversubscription /= more;
             return more;
           }});
    }
  }
  return levers;
}

Seconds score(const Machine& machine, const Workload& workload, const std::optional<Plan>& plan) {
  Simulator simulator(machine, workload, Fidelity::fast);
  return score_of(simulator, plan ? *plan : choose_plan(simulator, workload.plan));
}

}  // namespace

std::vector<Sensitivity> sensitivity_of(const Scenario& scenario, const Result& result) {
  // The highest load is found only to a few percent, which would drown these gains.
  Workload workload = scenario.workload;
  const bool targeted = std::exchange(workload.job.serving.target, {}).given();
  if (result.serving && result.serving->near_capacity()) {
    workload.job.serving.load = LoadKind::offline;
    workload.job.serving.requests = workload.job.batch = std::nullopt;
  }
  std::vector<Lever> levers = levers_of(scenario.machine);
  levers.push_back({"", "", [](Machine&) { return 1.0; }});

  std::vector<Seconds> scores(levers.size());
  std::vector<double> factors(levers.size());
  tbb::parallel_for(std::size_t{0}, levers.size(), [&](std::size_t index) {
    Machine machine = scenario.machine;
    factors[index] = levers[index].raise(machine);
    const bool runs = !machine.chip.power.limit.positive() ||
                      static_power(machine.chip) < machine.chip.power.limit;
    if (runs)
      scores[index] =
          score(machine, workload,
                levers[index].replans && !targeted ? std::nullopt : std::optional(result.plan));
  });

  std::vector<Sensitivity> gains;
  for (std::size_t index = 0; index + 1 < levers.size(); ++index) {
    if (!scores[index].positive()) continue;
    // A count of cores cannot rise by just a tenth, so its gain is scaled to one.
    const double gain =
        std::pow(scores.back() / scores[index], std::log(more) / std::log(factors[index])) - 1;
    gains.push_back({levers[index].resource, levers[index].key, gain});
  }
  std::ranges::stable_sort(gains, std::greater{}, &Sensitivity::gain);
  return gains;
}

}  // namespace ridgesim
