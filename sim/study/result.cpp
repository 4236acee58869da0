#include "study/result.hpp"

namespace ridgesim {
std::string reason_against(const Result& result) {
  if (!result.fits()) return "does not fit in memory";
  if (result.no_accepted_plan) return "the stack accepts no plan for these chips and this batch";
  if (result.useful_tokens_per_s() == 0) return "no load meets the latency target";
  if (!result.serving) return "";
  const Serving& serving = *result.serving;
  if (serving.overloaded) return "overloaded";
  return serving.offered_rate && !serving.meets(result.job.serving.target)
             ? "misses the latency target at the offered rate"
             : "";
}

Settings settings_of(const Plan& plan) {
  OpenPlan open = pinned(plan);
  Settings settings;
  for (const Field& field : fields_of(open)) {
    const bool idle = (field.key == "cp_method" && plan.cp == 1) ||
                      (field.key == "recompute_layers" && plan.recompute_layers == 0);
    if (std::string text = field.text(); !text.empty() && !idle)
      settings.emplace_back(field.key, std::move(text));
  }
  return settings;
}

}  // namespace ridgesim
