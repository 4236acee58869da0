#include "study/deploy_trials.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "study/run.hpp"

namespace ridgesim {
namespace {

bool same_pools(const Lineup& a, const Lineup& b) {
  return a.engines == b.engines && a.decoder->plan == b.decoder->plan &&
         a.prefill_chips() == b.prefill_chips();
}

std::string engines_text(Count count, const Plan& plan) {
  std::vector<std::string> parts;
  for (const auto& [key, ranks] : {std::pair("tp", plan.tp),
                                   {"cp", plan.cp},
                                   {"pp", plan.pp},
                                   {"dp", plan.dp},
                                   {"ep", plan.ep}}) {
    if (ranks > 1) parts.push_back(fmt::format("{}{}", key, ranks));
  }
  return fmt::format("{} x {}", count, parts.empty() ? "tp1" : join(parts, " "));
}

std::string label_of(const TunedLineup& candidate, const ServingJob& job) {
  const auto chip_of = [](const auto& pool) {
    return pool.hardware ? " of " + pool.hardware->chip.name : "";
  };
  std::string label = engines_text(candidate.engines, candidate.decoder->plan);
  if (candidate.prefiller != nullptr)
    label = fmt::format("prefill {}{}, decode {}",
                        engines_text(candidate.prefill_engines, candidate.prefiller->plan),
                        chip_of(job.prefill), label);
  if (job.experts.chips > 0)
    label += fmt::format(", experts on {}{}", job.experts.chips, chip_of(job.experts));
  if (candidate.tuning.draft_tokens > 0)
    label += fmt::format(", draft {}", candidate.tuning.draft_tokens);
  return label;
}

}  // namespace

std::vector<TunedLineup> finalists(std::vector<Ranked> ranked, std::size_t count) {
  std::ranges::stable_sort(ranked, std::greater{},
                           [](const Ranked& own) { return own.merit * own.candidate.preference; });
  std::vector<TunedLineup> chosen;
  for (const Ranked& next : ranked) {
    const TunedLineup& own = next.candidate;
    const auto alike = std::ranges::count_if(
        chosen, [&](const TunedLineup& other) { return same_pools(own, other); });
    // A kind of deployment whose best is under this share of the other's cannot win.
    constexpr double hopeless = 0.7;
    const bool first_of_its_kind =
        count > 1 && next.merit > hopeless * ranked.front().merit &&
        std::ranges::none_of(chosen, [&](const TunedLineup& other) {
          return (other.prefiller == nullptr) == (own.prefiller == nullptr);
        });
    if (first_of_its_kind || (chosen.size() < count && alike < 2)) chosen.push_back(own);
  }
  return chosen;
}

// With the targets taken out, `run` reports every figure at the point's own load.
DeployedPoint try_deployment(DeploySpace& space, const TunedLineup& candidate, double sequences,
                             const Settings& load) {
  const LatencyTarget& target = space.job().serving.target;
  Point point{space.settings(candidate, sequences)};
  point.settings.insert(point.settings.end(), load.begin(), load.end());
  if (target.ttft.positive()) point.settings.emplace_back("job.target.ttft", "0");
  if (target.tpot.positive()) point.settings.emplace_back("job.target.tpot", "0");
  try {
    point.result =
        simulate(changed(space.scenario(), point.settings),
                 {.operators = false, .remedies = false, .curve = false}, space.kernels());
    point.reason = reason_against(*point.result);
    // Nearer to its capacity than this, a queue grows for far longer than the run lasts.
    constexpr double fullest = 0.97;
    const Serving& serving = *point.result->serving;
    if (serving.load.kind == LoadKind::poisson && serving.saturation &&
        serving.offered_rate > fullest * serving.saturation->requests_per_s)
      point.reason = "overloaded";
    if (point.reason.empty() && !point.result->tpot) point.reason = "no request has a second token";
  } catch (const InputError& error) {
    point.reason = error.what();
  }
  DeployedPoint tried{summary_of(point, space.scenario()), point.settings};
  tried.row.label = label_of(candidate, space.scenario().workload.job.serving);
  tried.meets_target = point.reason.empty() && point.result->serving->meets(target);
  if (point.result) tried.row.detail = std::make_shared<const Result>(std::move(*point.result));
  return tried;
}

}  // namespace ridgesim
