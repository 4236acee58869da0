#include "cli/sweep_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/interval_text.hpp"
#include "cli/point_table.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {

namespace {

std::vector<Column> naming_columns(const api::Sweep& sweep) {
  const std::vector<SweepCase>& cases = sweep.sweeper->space().cases;
  const auto varies = [&](const auto& read) {
    return std::ranges::any_of(cases, [&](const SweepCase& own) {
      return std::ranges::any_of(cases, [&](const SweepCase& other) {
        return own.label == other.label &&
               read(own.variants.front()) != read(other.variants.front());
      });
    });
  };
  std::vector<Column> columns;
  if (!cases.front().label.empty()) columns.push_back({"case", 'l', &Summary::label});
  if (varies([](const Scenario& s) { return s.machine.name; }))
    columns.push_back({"machine", 'l', &Summary::machine});
  if (varies([](const Scenario& s) { return s.workload.name; }))
    columns.push_back({"workload", 'l', &Summary::workload});
  const std::vector<std::string> keys = sweep.swept_keys();
  for (const std::string& key : keys) columns.push_back(key_column(key, keys));
  return columns;
}

bool judged_at_highest_load(const api::Sweep& sweep) {
  const Job& job = sweep.sweeper->space().cases.front().variants.front().workload.job;
  return job.serves() && (job.serving.target.given() ||
                          std::ranges::any_of(sweep.swept_keys(), [](const std::string& key) {
                            return key.starts_with("job.target");
                          }));
}

std::vector<Figure> figures_of(const api::Sweep& sweep) {
  std::vector<Figure> figures;
  const auto add = [&](const Figure& figure) {
    const bool swept = std::ranges::count(sweep.swept_keys(), figure.name()) > 0;
    if (!swept && std::ranges::count(figures, figure) == 0) figures.push_back(figure);
  };
  std::ranges::for_each(sweep.shown, add);
  if (!figures.empty()) return figures;
  for (const Objective& objective : sweep.objectives) add(objective.figure);
  for (const Constraint& constraint : sweep.sweeper->space().constraints) add(constraint.figure);
  const JobKind kind = sweep.sweeper->space().cases.front().variants.front().workload.job.kind;
  const auto room = std::max<std::ptrdiff_t>(2, 7 - std::ssize(naming_columns(sweep)));
  const bool designs = std::ranges::any_of(
      sweep.swept_keys(), [](const std::string& key) { return key.starts_with("chip."); });
  const char* speeds = kind == JobKind::train          ? "time_s mfu"
                       : judged_at_highest_load(sweep) ? "max_requests_per_s"
                                                       : "ttft_s tpot_s";
  for (const std::string& name :
       split(fmt::format("{} {} usd_per_million_tokens", speeds, designs ? "area_mm2" : ""), " ")) {
    if (std::ssize(figures) < room) add({name, ""});
  }
  return figures;
}

std::string points_text(const api::Sweep& sweep, const std::vector<Summary>& rows) {
  std::vector<Column> columns = naming_columns(sweep);
  for (const Figure& figure : figures_of(sweep)) columns.push_back(figure_column(figure));
  const bool marks = sweep.claims.empty();
  columns.push_back({"bound", 'l', [marks](const Summary& row) {
                       return row.reason.empty() ? row.bound + (marks && row.pareto ? " *" : "")
                              : row.plan.empty() ? "cannot run"
                                                 : row.reason;
                     }});
  return table_of(columns, rows);
}

std::string finding(const api::SweepOutcome& outcome) {
  const api::Sweep& sweep = outcome.sweep;
  std::string text = fmt::format("{}, {} feasible", counted(sweep.size(), "point"),
                                 pretty_count(outcome.feasible));
  text += outcome.resumed > 0 ? fmt::format(" ({} already stored).", pretty_count(outcome.resumed))
                              : ".";
  if (!sweep.claims.empty() || outcome.feasible == 0) return text;
  const Objective& first = sweep.objectives.front();
  if (outcome.leaders.empty()) return text + " None has a figure for every objective.";
  const Summary& best = outcome.leaders.front();
  std::vector<std::string> where;
  for (const Column& column : naming_columns(sweep)) {
    if (!column.read(best).empty() && column.title != first.figure.name())
      where.push_back(column.title + " " + column.read(best));
  }
  text += fmt::format(" The {} {}{} is {}{}{}.", first.maximize ? "highest" : "lowest",
                      first.figure.name(), sweep.objectives.size() == 1 ? " (*)" : "",
                      first.figure.text(first.figure.of(best).value_or(0)),
                      where.empty() ? "" : ", with ", join(where));
  if (const auto metric = named<IntervalMetric>(first.figure.name());
      metric && best.interval[*metric])
    text += fmt::format(" Its 90% interval is {}.", range_text(best.interval, *metric));
  for (const Constraint& constraint : sweep.sweeper->space().constraints)
    text += doubt_about(constraint, best);
  if (sweep.objectives.size() > 1)
    text +=
        fmt::format(" The Pareto front (*) has {}.", counted(std::ssize(outcome.front), "point"));
  return text;
}

std::string claims_text(const api::Sweep& sweep) {
  if (sweep.claims.empty()) return "";
  TextTable table("lrrr");
  table.row({"", "published", "simulated", ""});
  std::vector<std::string> sources;
  for (const api::Claim& claim : sweep.claims) {
    const bool both = claim.published > 0 && claim.simulated;
    table.row({claim.label, claim.text(claim.published), claim.text(claim.simulated),
               both ? fmt::format("{:+.0f}%",
                                  std::round(100 * (*claim.simulated / *claim.published - 1)) + 0.0)
                    : ""});
    if (!claim.source.empty() && std::ranges::count(sources, claim.source) == 0)
      sources.push_back(claim.source);
  }
  return "\n" + table.text() +
         (sources.empty() ? "" : paragraph("Sources: " + join(sources, "; "), 2));
}

}  // namespace

std::string sweep_text(const api::SweepOutcome& outcome) {
  const api::Sweep& sweep = outcome.sweep;
  std::string text = paragraph(sweep.description.empty() ? "Sweep of " + sweep.name
                                                         : sweep.name + ": " + sweep.description) +
                     paragraph(finding(outcome));
  constexpr Count screenful = 64;
  if (sweep.size() <= screenful) {
    text += "\n" + points_text(sweep, outcome.points);
  } else {
    std::vector<Summary> best = outcome.leaders;
    const Objective& first = sweep.objectives.front();
    if (sweep.objectives.size() == 1 && !outcome.points.empty()) {
      best = outcome.points;
      std::ranges::stable_sort(
          best, {}, [&](const Summary& row) { return first.cost(row).value_or(HUGE_VAL); });
      best.resize(static_cast<std::size_t>(std::min<Count>(12, outcome.feasible)));
    }
    std::vector<Summary> by_case;
    for (const auto& row : outcome.best_of_case) by_case.push_back(*row);
    if (!best.empty() && sweep.claims.empty())
      text += (sweep.objectives.size() > 1 ? fmt::format("\n{} along the Pareto front\n",
                                                         counted(std::ssize(best), "point"))
                                           : "\nThe best\n") +
              points_text(sweep, best);
    if (by_case.size() > 1 && std::ssize(by_case) <= screenful)
      text += "\nThe best of each case\n" + points_text(sweep, by_case);
  }
  if (judged_at_highest_load(sweep))
    text += paragraph(
        "Useful rates, and figures for a chip or a token, are at the highest load that meets the "
        "target. Latencies are at the job's own load.",
        2);
  TextTable reasons("rl");
  Count unlisted = sweep.size() - outcome.feasible;
  for (const auto& [reason, count] : outcome.reasons) {
    reasons.row({pretty_count(count), reason});
    unlisted -= count;
  }
  if (unlisted > 0)
    reasons.row({pretty_count(unlisted), "for other reasons; `ridgesim export` has them all"});
  if (!outcome.reasons.empty()) text += "\nInfeasible\n" + reasons.text();
  return text + claims_text(sweep) + (sweep.note.empty() ? "" : "\n" + paragraph(sweep.note));
}

}  // namespace ridgesim::cli
