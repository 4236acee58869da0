#include <fmt/format.h>

#include "api/json.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/interval_text.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {

namespace {

std::string sides_text(const Comparison& c) {
  TextTable table("lll");
  const auto row = [&](const char* label, const auto& read) {
    table.row({label, read(c.a), read(c.b)});
  };
  table.row({"", "A", "B"});
  row("machine",
      [](const Result& r) { return fmt::format("{} ({})", r.machine, counted(r.chips, "chip")); });
  row("plan", [](const Result& r) {
    return fmt::format("{}, {}", plan_text(r, true), name(r.precision.compute));
  });
  row("tokens/s", [](const Result& r) {
    return r.fits() && r.useful_tokens_per_s() > 0 ? pretty_number(r.useful_tokens_per_s())
                                                   : reason_against(r);
  });
  row("90% interval", [](const Result& r) {
    return r.fits() && r.useful_tokens_per_s() > 0
               ? range_text(r.interval, IntervalMetric::useful_tokens_per_s)
               : "-";
  });
  row("bound by",
      [](const Result& r) { return std::string(r.fits() ? name(r.main_bound()) : "-"); });
  row("power at the wall",
      [](const Result& r) { return r.fits() ? pretty(r.useful_power()) : "-"; });
  row("rent an hour", [](const Result& r) { return dollars(r.rent_usd_per_s() * 3600); });
  row("trust", [](const Result& r) {
    return r.trust.error ? percent(*r.trust.error) + " mean error, left out of calibration"
                         : "outside what has been validated";
  });
  return table.text();
}

std::string comparison_text(const Comparison& c) {
  const std::string title =
      paragraph(fmt::format("{}: {} (B) against {} (A)", c.a.workload, c.b.machine, c.a.machine));
  if (!c.total)
    return title +
           "There is no ratio, since a side cannot run it; `ridgesim run` says what would "
           "help.\n\n" +
           sides_text(c);
  TextTable factors("lrl");
  double widest = std::log(1.5);
  for (const Factor& factor : c.factors)
    widest = std::max(widest, std::abs(std::log(factor.ratio)));
  for (const Factor& factor : c.factors) {
    if (std::abs(factor.ratio - 1) < 1e-9) continue;
    std::string cells = bar(std::abs(std::log(factor.ratio)) / widest, 30);
    if (factor.ratio < 1) cells.assign(cells.size(), '-');
    factors.row({join(split(factor.name, "_"), " "), fmt::format("x {:.3f}", factor.ratio), cells});
  }
  factors.row({"total", fmt::format("= {:.3f}", *c.total)});
  return title +
         paragraph(fmt::format("B gives {:.2f} times A's tokens a second: {:.2f} a chip, {:.2f} a "
                               "watt and {:.2f} a dollar.",
                               *c.total, *c.per_chip, *c.per_watt, *c.per_dollar)) +
         paragraph(interval_text(c)) + "\n" + sides_text(c) +
         "\nTurning A into B, one difference at a time (another order would share it "
         "differently)\n" +
         factors.text();
}

Status compare(const Arguments& arguments) {
  const api::Source a = api::machine_source(arguments.operands[0]);
  const api::Source b = api::machine_source(arguments.operands[1]);
  const api::Sides sides =
      api::load_sides(a, b, api::workload_source(arguments.operands[2]), arguments.settings);
  const Comparison comparison = api::compare(sides, arguments.fidelity());
  warn(comparison.a.warnings);
  if (comparison.b.warnings != comparison.a.warnings) warn(comparison.b.warnings);
  warn(comparison.warnings);
  return finish(arguments,
                arguments.json() ? api::to_json(comparison) : comparison_text(comparison),
                comparison.total ? done : does_not_fit, "study",
                [&] { return api::save_comparison(arguments.database(), sides, comparison); });
}

}  // namespace

const Command compare_command{
    "compare",
    "ARCH_A ARCH_B WORKLOAD [KEY=VALUE...]",
    "Split the ratio between two machines into its causes",
    "The ratio is B's throughput over A's. KEY=VALUE holds for both; KEY=A,B gives each its own, "
    "and\na.KEY=VALUE or b.KEY=VALUE changes one.\n\n"
    "  ridgesim compare dgx-h100 dgx-b200 llama-3.1-70b-chat\n  ridgesim compare dgx-h100 "
    "gb200-nvl72 llama-3.1-70b job.dtype=fp8,fp4 job.batch=64,576",
    3,
    3,
    false,
    nullptr,
    compare};

}  // namespace ridgesim::cli
