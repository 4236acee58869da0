#include "analysis/ladder.hpp"

#include "execute/cost.hpp"

namespace ridgesim {

// `speed` is the peak of the chips that did the work, over this one's.
std::vector<Rung> ladder_of(const Cost& cost, const Chip& chip, DType type, double speed) {
  const FlopsPerSecond marketed = marketed_flops(chip, type) * speed;
  const FlopsPerSecond dense = peak_flops(chip, type) * speed;
  TimeByCause causes = cost.causes;
  causes[Cause::marketed] = cost.needed / marketed;
  causes[Cause::dense] -= causes[Cause::marketed];
  if (marketed == dense) causes[Cause::dense] = {};
  std::vector<Rung> ladder{{name(Cause::marketed), causes[Cause::marketed], marketed},
                           {name(Cause::dense), causes[Cause::dense], dense}};
  Seconds elapsed = cost.causes[Cause::dense];
  for (const Cause cause : all<Cause>()) {
    constexpr double rounding = 1e-12;
    if (cause <= Cause::dense || std::abs(causes[cause] / cost.time()) < rounding) continue;
    elapsed += causes[cause];
    ladder.push_back({name(cause), causes[cause],
                      elapsed.positive() ? cost.needed / elapsed : FlopsPerSecond{}});
  }
  ladder.push_back({"achieved", {}, ladder.back().flops_per_chip});
  return ladder;
}

std::string_view explanation(std::string_view cause) {
  constexpr EnumMap<Cause, std::string_view> meanings{{"marketed peak",
                                                       "without sparsity",
                                                       "work in a wider type",
                                                       "limited or locked clock",
                                                       "tile and wave quantisation",
                                                       "memory and port stalls",
                                                       "vector work",
                                                       "launch and host",
                                                       "recompute",
                                                       "exposed tensor parallel",
                                                       "exposed context parallel",
                                                       "exposed expert parallel",
                                                       "exposed pipeline sends",
                                                       "exposed data parallel",
                                                       "pipeline bubble",
                                                       "imbalance, stragglers",
                                                       "optimizer",
                                                       "waiting for requests",
                                                       "waiting for memory tiers",
                                                       "unexplained"}};
  for (const Cause known : all<Cause>()) {
    if (name(known) == cause) return meanings[known];
  }
  return cause;
}

}  // namespace ridgesim
