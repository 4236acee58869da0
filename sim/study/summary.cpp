#include "study/summary.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {

Summary summary_of(const Point& point, const Scenario& scenario) {
  Summary row{.machine = scenario.machine.name,
              .workload = scenario.workload.name,
              .kind = scenario.workload.job.kind,
              .chips = scenario.machine.chips,
              .settings = point.settings,
              .reason = point.reason};
  row.figures.resize(metrics().size());
  if (!point.result) return row;
  const Result& result = *point.result;
  row.kind = result.job.kind;
  row.chips = result.chips;
  row.plan = settings_of(result.plan);
  row.fits = result.fits();
  row.bound = name(result.main_bound());
  for (std::size_t index = 0; index < row.figures.size(); ++index)
    row.figures[index] = metrics()[index].read(result);
  row.sensitivity = result.sensitivity;
  row.warnings = result.warnings;
  return row;
}

Figure::Figure(const std::string& name, const std::string& key) {
  std::vector<std::string> known;
  for (const Metric& metric : metrics()) known.emplace_back(metric.key);
  known.emplace_back("chips");
  index_ = static_cast<std::size_t>(std::ranges::find(known, lower(name)) - known.begin());
  if (index_ == known.size())
    throw InputError(key, "'" + name + "' is not a result (`ridgesim list --keys` has them); " +
                              suggestion(name, known));
}

std::string_view Figure::unit() const {
  const std::string_view own = name();
  if (own.ends_with("_s") && !own.ends_with("per_s")) return "s";
  if (own.ends_with("_w")) return "W";
  if (own.ends_with("_j") || own.starts_with("joules")) return "J";
  if (own.ends_with("_bytes")) return "B";
  if (own.ends_with("bandwidth")) return "B/s";
  if (own == "model_flops") return "FLOP";
  return own.starts_with("flops_") || own.ends_with("_flops") ? "FLOP/s" : "";
}

double Figure::parse(std::string_view text) const {
  text = trim(text);
  if (text.starts_with('$') && name().find("usd") != std::string::npos) text.remove_prefix(1);
  if (text.ends_with("mm2") && name().ends_with("mm2")) text.remove_suffix(3);
  const bool plain =
      unit().empty() || text.find_first_not_of("0123456789.,_e+-") == std::string::npos;
  return plain ? parse_number(text) : parse_quantity(text, unit());
}

std::string Figure::absence() const {
  const std::string_view help = index_ < metrics().size() ? metrics()[index_].help : "";
  const char* needs = help.starts_with("Serving")    ? "job.kind=serve"
                      : help.starts_with("Training") ? "job.kind=train and job.tokens"
                                                     : "another job";
  return fmt::format("has no {}, which needs {}{}", name(), needs,
                     name().starts_with("max_") ? " and job.target" : "");
}

std::string Figure::text(double value) const {
  const std::string_view own = name();
  if (unit() == "s") return pretty(Seconds{value});
  if (unit() == "W") return pretty(Watts{value});
  if (unit() == "J") return pretty(Joules{value});
  if (unit() == "B") return pretty(Bytes{value});
  if (unit() == "B/s") return pretty(BytesPerSecond{value});
  if (unit() == "FLOP") return fmt::format("{:.3g} FLOP", value);
  if (unit() == "FLOP/s") return pretty(FlopsPerSecond{value});
  const bool share = own.find("mfu") != std::string::npos || own.ends_with("_share") ||
                     own.ends_with("_use") || own.ends_with("occupancy") || own == "goodput";
  if (share) return percent(value);
  const double large = own.find("per_s") != std::string::npos ? 1e8 : 1e6;
  return (own.find("usd") != std::string::npos ? "$" : "") +
         (value < large ? pretty_number(value) : pretty_large(value));
}

}  // namespace ridgesim
