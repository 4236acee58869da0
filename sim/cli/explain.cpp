#include "api/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/format.hpp"
#include "cli/command.hpp"
#include "cli/interval_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

/// A name from the profile, short enough for a table, and with nothing that a terminal would obey.
std::string clipped(std::string name, std::size_t most) {
  std::ranges::replace_if(name, [](char c) { return c < ' ' || c > '~'; }, '?');
  return name.size() > most ? name.substr(0, most - 3) + "..." : name;
}

std::string signed_time(Seconds time) {
  return (time.value < 0 ? "-" : "+") + pretty(Seconds{std::abs(time.value)});
}

std::string activities_text(const Diagnosis& found) {
  const MeasuredOccupation& measured = found.measured;
  const Occupation simulated = found.simulated.value_or(Occupation{});
  TextTable table(found.simulated ? "lrrrrl" : "lrrl");
  const auto add = [&](std::string_view title, Seconds own, Seconds predicted, bool drawn) {
    const double share = own / measured.time.sum();
    std::vector<std::string> cells{std::string(title), pretty(own), percent(share)};
    if (found.simulated)
      cells.insert(cells.end(), {pretty(predicted), signed_time(own - predicted)});
    cells.push_back(drawn ? bar(share, 30) : "");
    table.row(cells);
  };
  if (found.simulated) table.row({"", "measured", "", "simulated", "difference"});
  for (const DeviceState state : all<DeviceState>())
    add(title_of(state), measured.time[state], simulated.time[state], true);
  add("all", measured.time.sum(), simulated.time.sum(), false);
  add("hidden communication", measured.hidden, simulated.hidden, false);
  std::string text = fmt::format("\nWhere {} time goes\n{}",
                                 measured.steps > 0 ? "a step's" : "the", table.text());
  if (found.run && found.run->interval[IntervalMetric::time_s])
    text += fmt::format("  The simulated time has a 90% interval of {}.\n",
                        range_text(found.run->interval, IntervalMetric::time_s));
  return text;
}

std::string findings_text(const Diagnosis& found) {
  TextTable table("lrl");
  for (const Finding& own : found.findings | std::views::take(4))
    table.row({std::string(title_of(own.state)), signed_time(own.excess), own.advice});
  return found.findings.empty() ? "" : "\nWhat to try\n" + table.text();
}

std::string predictions_text(const Diagnosis& found) {
  if (found.operators.empty()) return "";
  TextTable table("rrrrl");
  table.row({"to win", "measured", "predicted", "calls", "operator"});
  for (const OperatorTime& own : found.operators | std::views::take(10))
    table.row({pretty(own.winnable()), pretty(own.measured), pretty(own.predicted),
               pretty_number(own.calls), clipped(own.name, 60) + " " + own.shape});
  Seconds covered;
  for (const OperatorTime& own : found.operators) covered += own.measured;
  const Seconds computing = found.kernel_time.sum() - found.kernel_time[KernelClass::network];
  return fmt::format(
      "\nKernels against their predictions on {} ({} of compute has one)\n{}", found.chip,
      percent(covered * real(std::max<Count>(found.measured.steps, 1)) / computing), table.text());
}

std::string named_times_text(const char* title, const std::vector<NamedTime>& times) {
  TextTable table("rl");
  for (const NamedTime& own : times | std::views::take(5))
    table.row({pretty(own.time), clipped(own.name, 84)});
  return times.empty() ? "" : fmt::format("\n{}\n{}", title, table.text());
}

std::string diagnosis_text(const Diagnosis& found) {
  std::string about =
      fmt::format("The profiler trace has {} of kernels", pretty(found.kernel_time.sum()));
  if (found.measured.steps > 0) about += " in " + counted(found.measured.steps, "step");
  if (found.measured.steps > 1) {
    const auto [shortest, longest] = std::ranges::minmax(found.measured.step_times);
    about += fmt::format(", which take the host {} to {}", pretty(shortest), pretty(longest));
  }
  if (found.rank && found.ranks)
    about += fmt::format(". It is of rank {} of {}", *found.rank, *found.ranks);
  constexpr std::size_t longest_summary = 600;
  return paragraph(clipped(found.summary(), longest_summary)) + paragraph(about + ".") +
         activities_text(found) + findings_text(found) + predictions_text(found) +
         named_times_text("What the host was doing while the device waited",
                          found.measured.host_waits) +
         named_times_text("The largest kernels that matched no pattern, counted as vector work",
                          found.unmatched);
}

Status explain_profile(const Arguments& arguments) {
  const std::vector<std::string>& names = arguments.operands;
  const Diagnosis found = api::explain(
      names[0], names.size() > 1 ? std::optional(api::machine_source(names[1])) : std::nullopt,
      names.size() > 2 ? std::optional(api::workload_source(names[2])) : std::nullopt,
      arguments.settings, arguments.fidelity());
  constexpr std::size_t longest_note = 400;
  for (const std::string& note : found.notes) warn({clipped(note, longest_note)});
  return finish(arguments, arguments.json() ? api::to_json(found) : diagnosis_text(found), done,
                "study", [&] { return api::save_diagnosis(arguments.database(), found); });
}

}  // namespace

const Command explain_command{
    "explain",
    "PROFILE [ARCH [WORKLOAD]] [KEY=VALUE...]",
    "Say where a profiled run falls short of the machine",
    "PROFILE is one rank's trace from torch.profiler, gzipped or not, of at most 2 GB unpacked. "
    "Kernels\nwhose input shapes it has are set against their predictions. A workload is "
    "simulated, "
    "and set\nbeside the measured step. `ridgesim report` then writes it all as a page.\n\n"
    "  ridgesim explain rank0.json.gz\n"
    "  ridgesim explain rank0.json.gz dgx-h100 my-job.yaml",
    1,
    3,
    false,
    [](po::options_description&) {},
    explain_profile};

}  // namespace ridgesim::cli
