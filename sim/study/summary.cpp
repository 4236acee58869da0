#include "study/summary.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace ridgesim {
namespace {

std::string_view keys_needed(AppliesTo jobs) {
  switch (jobs) {
    case AppliesTo::inference: return "job.kind=infer or serve";
    case AppliesTo::serving: return "job.kind=serve";
    case AppliesTo::serving_to_target: return "job.kind=serve and job.target";
    case AppliesTo::training: return "job.kind=train";
    case AppliesTo::whole_training: return "job.kind=train and job.tokens";
    case AppliesTo::every_job: break;
  }
  return "another job";
}

}  // namespace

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
  row.interval = result.interval;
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

MetricUnit Figure::measure() const {
  return index_ < metrics().size() ? metrics()[index_].unit : MetricUnit::number;
}

std::string_view Figure::unit() const {
  switch (measure()) {
    case MetricUnit::seconds: return "s";
    case MetricUnit::watts: return "W";
    case MetricUnit::joules: return "J";
    case MetricUnit::bytes: return "B";
    case MetricUnit::bytes_per_s: return "B/s";
    case MetricUnit::flops: return "FLOP";
    case MetricUnit::flops_per_s: return "FLOP/s";
    default: return "";
  }
}

double Figure::parse(std::string_view text) const {
  text = trim(text);
  if (measure() == MetricUnit::usd && text.starts_with('$')) text.remove_prefix(1);
  if (measure() == MetricUnit::mm2 && text.ends_with("mm2")) text.remove_suffix(3);
  const bool plain =
      unit().empty() || text.find_first_not_of("0123456789.,_e+-") == std::string::npos;
  return plain ? parse_number(text) : parse_quantity(text, unit());
}

bool Figure::applies_to(JobKind kind) const {
  switch (index_ < metrics().size() ? metrics()[index_].jobs : AppliesTo::every_job) {
    case AppliesTo::inference: return kind != JobKind::train;
    case AppliesTo::serving:
    case AppliesTo::serving_to_target: return kind == JobKind::serve;
    case AppliesTo::training:
    case AppliesTo::whole_training: return kind == JobKind::train;
    case AppliesTo::every_job: break;
  }
  return true;
}

std::string Figure::absence() const {
  const AppliesTo jobs = index_ < metrics().size() ? metrics()[index_].jobs : AppliesTo::every_job;
  return fmt::format("has no {}, which needs {}", name(), keys_needed(jobs));
}

std::string Figure::text(double value) const {
  const auto plain = [value](double large) {
    return value < large ? pretty_number(value) : pretty_large(value);
  };
  switch (measure()) {
    case MetricUnit::share: return percent(value);
    case MetricUnit::per_s: return plain(1e8);
    case MetricUnit::seconds: return pretty(Seconds{value});
    case MetricUnit::watts: return pretty(Watts{value});
    case MetricUnit::joules: return pretty(Joules{value});
    case MetricUnit::bytes: return pretty(Bytes{value});
    case MetricUnit::bytes_per_s: return pretty(BytesPerSecond{value});
    case MetricUnit::flops: return fmt::format("{:.3g} FLOP", value);
    case MetricUnit::flops_per_s: return pretty(FlopsPerSecond{value});
    case MetricUnit::usd: return "$" + plain(1e6);
    case MetricUnit::number:
    case MetricUnit::mm2: break;
  }
  return plain(1e6);
}

}  // namespace ridgesim
