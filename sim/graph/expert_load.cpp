#include "graph/expert_load.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"

namespace ridgesim {
namespace {

/// Of so many equal groups of experts, the most popular first, with a mean of 1.
std::vector<double> popularities(Count groups, double spread) {
  const double sigma = std::sqrt(std::log1p(spread * spread));
  std::vector<double> values;
  for (Count group = 0; group < groups; ++group)
    values.push_back(std::exp(-sigma * normal_quantile((real(group) + 0.5) / real(groups))));
  const double mean = mean_of(values);
  for (double& value : values) value /= mean;
  return values;
}

/// Each further copy goes to the expert whose copies are busiest. The busiest slot comes first.
std::vector<double> slot_loads(const std::vector<double>& experts, Count slots) {
  std::vector<double> copies(experts.size(), 1);
  std::vector<double> each = experts;
  for (Count slot = std::ssize(experts); slot < slots; ++slot) {
    const auto busiest = static_cast<std::size_t>(std::ranges::max_element(each) - each.begin());
    each[busiest] = experts[busiest] / ++copies[busiest];
  }
  std::vector<double> loads;
  for (std::size_t expert = 0; expert < experts.size(); ++expert)
    loads.insert(loads.end(), static_cast<std::size_t>(copies[expert]), each[expert]);
  std::ranges::sort(loads, std::greater{});
  return loads;
}

/// In each round of dealing, the rank with the least so far gets the busiest slot that is left.
double busiest_rank(const std::vector<double>& slots, Count ranks) {
  std::vector<double> totals(static_cast<std::size_t>(ranks));
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slot % totals.size() == 0) std::ranges::sort(totals);
    totals[slot % totals.size()] += slots[slot];
  }
  return std::ranges::max(totals) / mean_of(totals);
}

}  // namespace

double touched_experts(double experts, double top_k, double tokens, double spread) {
  const auto in_use = [&](double popularity) {
    return 1 - std::pow(1 - std::min(1.0, popularity * top_k / experts), tokens);
  };
  if (spread == 0) return experts * in_use(1);
  constexpr Count most_groups = 16;
  std::vector<double> shares =
      popularities(std::min<Count>(most_groups, std::llround(experts)), spread);
  std::ranges::transform(shares, shares.begin(), in_use);
  return std::max(experts * mean_of(shares), top_k * std::min(1.0, tokens));
}

ExpertLayout lay_out_experts(Count experts, Count ranks, double spread, Count redundant) {
  if (redundant == 0 || ranks == 1) {
    // A rank's popularity is the mean of that of the experts which it holds.
    const double deviation = spread * std::sqrt(real(ranks - 1) / real(experts));
    return {real(experts), spread, expected_largest(ranks) * deviation};
  }
  const Count slots = ceil_div(experts + redundant, ranks) * ranks;
  const std::vector<double> loads = slot_loads(popularities(experts, spread), slots);
  const double mean = mean_of(loads);
  double squares = 0;
  for (const double load : loads) squares += (load / mean - 1) * (load / mean - 1);
  return {real(slots), std::sqrt(squares / real(slots)), busiest_rank(loads, ranks) - 1};
}

}  // namespace ridgesim
