#include <fmt/format.h>

#include <algorithm>

#include "api/store.hpp"
#include "base/format.hpp"
#include "cli/command.hpp"
#include "cli/interval_text.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

std::string finding(const Scaling& scaling) {
  const auto fits = [](const ScalePoint& point) { return point.speedup.has_value(); };
  const auto first = std::find_if(scaling.points.begin(), scaling.points.end(), fits);
  if (first == scaling.points.end()) return "It runs at none of these sizes.";
  const ScalePoint& last = *std::find_if(scaling.points.rbegin(), scaling.points.rend(), fits);
  std::string text = fmt::format(
      "{} give {} times the throughput of {}: {} efficiency.",
      counted(last.scenario.machine.chips, "chip"), pretty_number(last.speedup.value_or(0)),
      pretty_count(first->scenario.machine.chips), percent(last.efficiency.value_or(0)));
  if (const auto& bend = scaling.bend) {
    text += fmt::format(" The curve bends most at {}, where '{}' grows from {} to {} of the time.",
                        pretty_count(bend->chips), explanation(bend->cause),
                        percent(bend->share_before), percent(bend->share_after));
  }
  return text + fmt::format(" The 90% interval at {} is {} tokens/s.",
                            counted(last.scenario.machine.chips, "chip"),
                            range_text(last.result->interval, IntervalMetric::useful_tokens_per_s));
}

/// The rungs that ever take a noticeable share, for as many sizes as the page has room for.
std::string ladders_text(const Scaling& scaling) {
  std::vector<const Result*> results;
  for (const ScalePoint& point : scaling.points) {
    if (point.speedup) results.push_back(&*point.result);
  }
  constexpr std::size_t most_columns = 8;
  const std::size_t count = std::min(most_columns, results.size());
  if (count < 2) return "";
  const auto shown = [&](std::size_t column) -> const Result& {
    return *results[column * (results.size() - 1) / (count - 1)];
  };
  TextTable table("l" + std::string(count, 'r'));
  std::vector<std::string> header{"chips"};
  for (std::size_t column = 0; column < count; ++column)
    header.push_back(pretty_count(shown(column).chips));
  table.row(header);
  for (const Cause cause : all<Cause>()) {
    std::vector<std::string> cells{cause == Cause::dense ? "needed work at the peak"
                                                         : std::string(explanation(name(cause)))};
    double most = 0;
    for (std::size_t column = 0; column < count; ++column) {
      const Result& r = shown(column);
      const double share = share_of(r, name(cause)) +
                           (cause == Cause::dense ? share_of(r, name(Cause::marketed)) : 0);
      most = std::max(most, share);
      cells.push_back(percent(share));
    }
    if (cause != Cause::marketed && most >= 0.005) table.row(cells);
  }
  return "\nWhere the time goes\n" + table.text();
}

std::string whole_runs_text(const Scaling& scaling) {
  TextTable table("rrrr");
  table.row({"chips", "time", "90% interval", "rent"});
  bool any = false;
  for (const ScalePoint& point : scaling.points) {
    if (!point.speedup || !point.result) continue;
    const Result& r = *point.result;
    if (!r.whole_run) continue;
    any = true;
    table.row({pretty_count(r.chips), pretty(r.whole_run->time),
               range_text(r.interval, IntervalMetric::run_time_s),
               dollars(r.rent_usd_per_s() * r.whole_run->time.value)});
  }
  return any ? "\nThe whole run, with failures and checkpoints\n" + table.text() : "";
}

std::string scaling_text(const api::Inputs& inputs, const Scaling& scaling, bool weak) {
  TextTable table("rrrrrrll");
  table.row({"chips", "time", "tokens/s", "TFLOP/s", "speedup", "efficiency", "", "plan"});
  double most = 1;
  for (const ScalePoint& point : scaling.points)
    most = std::max(most, point.efficiency.value_or(0));
  std::string notes;
  bool replanned = false;
  for (const ScalePoint& point : scaling.points) {
    const std::string chips = pretty_number(std::stod(point.settings.front().second));
    if (!point.speedup || !point.efficiency || !point.result) {
      table.row(
          {chips, "-", "-", "-", "-", "-", "", point.result ? point.reason : "no plan works"});
      if (!point.result) notes += paragraph(chips + " chips: " + point.reason, 2);
      continue;
    }
    const Result& r = *point.result;
    replanned |= point.replanned;
    table.row({chips, pretty(r.time), pretty_number(r.useful_tokens_per_s()),
               teraflops(r.flops_per_chip), fmt::format("{:.2f}", *point.speedup),
               percent(*point.efficiency), bar(*point.efficiency / most, 10),
               plan_text(r, true) + (point.replanned ? " *" : "")});
  }
  if (replanned)
    notes +=
        "  * The workload's own plan does not work or fit at this size, so another was searched "
        "for.\n";
  const auto batch = scaling.points.front().scenario.workload.job.batch;
  const bool graph = inputs.scenario.workload.graph.listed();
  if (graph)
    notes +=
        "  Every chip runs the whole graph, whatever their number, and graph.tokens stays the "
        "same.\n";
  return paragraph(fmt::format("{} scaling of {} on {}{}", weak ? "Weak" : "Strong",
                               inputs.scenario.workload.name, inputs.scenario.machine.name,
                               batch && !graph
                                   ? ", with a batch of " + counted(*batch, "sequence") +
                                         (weak ? " at the first size" : "")
                                   : "")) +
         paragraph(finding(scaling)) + "\n" + table.text() + notes + whole_runs_text(scaling) +
         ladders_text(scaling);
}

Status scale(const Arguments& arguments) {
  api::Overrides overrides = arguments.settings;
  constexpr std::string_view key = "chips=";
  const auto given = std::find_if(overrides.begin(), overrides.end(),
                                  [&](const std::string& word) { return word.starts_with(key); });
  if (given == overrides.end())
    throw InputError("chips",
                     "is missing; give the sizes, such as chips=8..1024:x2 or chips=8,24,72");
  const std::string sizes = given->substr(key.size());
  overrides.erase(given);
  const api::Inputs inputs = api::load(arguments.operands[0], arguments.operands[1], overrides);
  const Scaling scaling =
      arguments.flag("replan")
          ? api::scale_replanned(inputs, sizes, arguments.flag("weak"), arguments.fidelity())
          : api::scale(inputs, sizes, arguments.flag("weak"), arguments.fidelity());
  const auto any = [&](const auto& test) {
    return std::any_of(scaling.points.begin(), scaling.points.end(), test);
  };
  if (!any([](const ScalePoint& point) { return point.result.has_value(); }))
    throw InputError("", scaling.points.back().reason);
  warn(api::notes_on(scaling, arguments.flag("weak")));
  return finish(
      arguments,
      arguments.json() ? api::to_json(scaling)
                       : scaling_text(inputs, scaling, arguments.flag("weak")),
      any([](const ScalePoint& point) { return point.speedup.has_value(); }) ? done : does_not_fit,
      "study", [&] { return api::save_scaling(arguments.database(), inputs, scaling); });
}

}  // namespace

const Command scale_command{
    "scale",
    "ARCH WORKLOAD chips=SIZES [KEY=VALUE...]",
    "Run a workload on more and more chips",
    "SIZES is a list (8,24,72) or a range (8..64:8, 8..1024:x2). The batch stays the same unless "
    "--weak\n"
    "is given. The workload's plan is kept where it works and fits, and searched for again "
    "elsewhere;\n"
    "plan keys given here hold at every size.\n\n"
    "  ridgesim scale llama3-cluster llama-3.1-405b-pretrain chips=1024..16384:x2\n"
    "  ridgesim scale h100-sxm llama-3.1-8b job.kind=train job.batch=32 chips=8..512:x2 --weak",
    2,
    2,
    false,
    [](po::options_description& options) {
      options.add_options()("replan",
                            "set the workload's own plan aside, and search at every size")(
          "weak", "grow the batch with the chips, from its value at the first size");
    },
    scale};

}  // namespace ridgesim::cli
