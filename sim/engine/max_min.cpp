#include "engine/max_min.hpp"

#include <algorithm>
#include <numeric>

namespace ridgesim {
namespace {

/// Symmetric flows end together but for rounding; treating them so saves a round for each.
constexpr double tolerance = 1e-9;

}  // namespace

std::vector<BytesPerSecond> max_min_rates(const std::vector<BytesPerSecond>& capacities,
                                          const std::vector<Flow>& flows) {
  std::vector<BytesPerSecond> rates(flows.size());
  std::vector<BytesPerSecond> left = capacities;
  std::vector<std::size_t> rising(flows.size());
  std::iota(rising.begin(), rising.end(), 0);
  std::vector<double> demand(capacities.size());
  while (!rising.empty()) {
    std::fill(demand.begin(), demand.end(), 0.0);
    for (const std::size_t flow : rising) {
      for (const Flow::Use& use : flows[flow].uses) demand[use.resource] += use.weight;
    }
    BytesPerSecond rise{HUGE_VAL};
    for (std::size_t r = 0; r < left.size(); ++r) {
      if (demand[r] > 0) rise = std::min(rise, left[r] / demand[r]);
    }
    for (std::size_t r = 0; r < left.size(); ++r) left[r] -= rise * demand[r];
    for (const std::size_t flow : rising) rates[flow] += rise;
    std::erase_if(rising, [&](std::size_t flow) {
      return std::any_of(flows[flow].uses.begin(), flows[flow].uses.end(),
                         [&](const Flow::Use& use) {
                           return left[use.resource] <= capacities[use.resource] * tolerance;
                         });
    });
  }
  return rates;
}

Transfer run_flows(const std::vector<BytesPerSecond>& capacities, std::vector<Flow> flows) {
  Transfer transfer{{}, std::vector<Bytes>(capacities.size())};
  const auto done = [](const Flow& flow) { return !flow.size.positive() || flow.uses.empty(); };
  for (std::erase_if(flows, done); !flows.empty(); std::erase_if(flows, done)) {
    const std::vector<BytesPerSecond> rates = max_min_rates(capacities, flows);
    Seconds step{HUGE_VAL};
    for (std::size_t f = 0; f < flows.size(); ++f) step = std::min(step, flows[f].size / rates[f]);
    for (std::size_t f = 0; f < flows.size(); ++f) {
      Flow& flow = flows[f];
      const Bytes moved =
          rates[f] * step >= flow.size * (1 - tolerance) ? flow.size : rates[f] * step;
      for (const Flow::Use& use : flow.uses) transfer.carried[use.resource] += moved * use.weight;
      flow.size -= moved;
    }
    transfer.time += step;
  }
  return transfer;
}

}  // namespace ridgesim
