#include "cli/interval_text.hpp"

#include <fmt/format.h>

#include <optional>
#include <vector>

#include "api/sweep.hpp"
#include "base/text.hpp"

namespace ridgesim::cli {

std::string range_text(const Intervals& intervals, IntervalMetric metric) {
  const std::optional<Interval>& interval = intervals[metric];
  if (!interval) return "-";
  const Figure figure(std::string(name(metric)), "");
  return figure.text(interval->low) + " to " + figure.text(interval->high);
}

std::string interval_text(const Result& result) {
  std::vector<std::string> parts;
  const auto add = [&](IntervalMetric metric, const char* what) {
    if (result.interval[metric]) parts.push_back(range_text(result.interval, metric) + what);
  };
  if (result.serving || result.tpot) {
    add(IntervalMetric::ttft_s,
        result.serving ? " to the mean first token" : " to the first token");
    add(IntervalMetric::tpot_s, " a token");
  } else {
    add(IntervalMetric::time_s, result.job.trains() ? " a step" : " in all");
  }
  // A graph's samples need not be tokens.
  if (result.custom_graph || result.imported_graph) {
    add(IntervalMetric::flops_per_chip, "");
  } else {
    add(IntervalMetric::tokens_per_s, " tokens/s");
  }
  add(IntervalMetric::chip_power_w, " a chip");
  return "90% interval: " + join(parts, "; ");
}

std::string interval_text(const Comparison& comparison) {
  if (!comparison.interval) return "";
  const auto& [low, high] = comparison.interval->total;
  if (low == high) return "The sides have the same errors, so the ratio has no uncertainty.";
  const int digits = high / low < 1.05 ? 3 : 2;
  return fmt::format(
      "The difference is {} the uncertainty: the ratio's 90% interval is {:.{}f} to {:.{}f}, "
      "allowing for errors that both sides share.",
      comparison.within_uncertainty() ? "within" : "larger than", low, digits, high, digits);
}

std::string doubt_about(const Constraint& constraint, const Summary& point) {
  const auto metric = named<IntervalMetric>(constraint.figure.name());
  if (!metric) return "";
  const auto& range = point.interval[*metric];
  if (!range ||
      (constraint.below ? range->high <= constraint.limit : range->low >= constraint.limit))
    return "";
  return fmt::format(" It may still break {}, because that figure's 90% interval is {}.",
                     constraint.text, range_text(point.interval, *metric));
}

}  // namespace ridgesim::cli
