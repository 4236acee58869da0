#include "cli/design_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/interval_text.hpp"
#include "cli/point_table.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

std::string figure_text(const Figure& figure, const Summary& row) {
  return figure_column(figure).read(row);
}

std::string lead_sentence(const Objective& aim, const Lead& lead) {
  if (!lead.ratio)
    return "The starting chip has no figure to set against it (" + lead.objection + ").";
  const std::string text = fmt::format("That is {:.2f} times the starting chip's", *lead.ratio);
  if (lead.interval.low == lead.interval.high) return text + ".";
  const bool ahead = aim.maximize ? *lead.ratio > 1 : *lead.ratio < 1;
  return fmt::format(
      "{}, with a 90% interval of {:.2f} to {:.2f}, so {}.", text, lead.interval.low,
      lead.interval.high,
      lead.survives ? "its lead survives the prediction's error"
                    : (ahead ? "its lead is within the prediction's error" : "it has no lead"));
}

std::string headline(const api::DesignOutcome& outcome) {
  const api::DesignPlan& plan = outcome.plan;
  const double designs = plan.space->size();
  std::string text = fmt::format(
      "{} of {} evaluated, {} feasible{}.", pretty_count(std::ssize(outcome.points)),
      designs < 1e9 ? counted(std::llround(designs), "design")
                    : fmt::format("{:.1e} designs", designs),
      pretty_count(outcome.feasible),
      outcome.resumed > 0 ? fmt::format(" ({} already stored)", pretty_count(outcome.resumed))
                          : "");
  if (outcome.nearest) return text + " " + outcome.nearest->text;
  const Objective& aim = plan.goal.objectives.front();
  const Summary& best = outcome.points[static_cast<std::size_t>(outcome.front.front())];
  if (plan.goal.objectives.size() > 1)
    text += fmt::format(" The Pareto front has {}.", counted(std::ssize(outcome.front), "design"));
  text += fmt::format(
      " The {} {}{} is {}", aim.maximize ? "highest" : "lowest", aim.figure.name(),
      plan.space->weights().size() > 1 ? ", as the weighted geometric mean of the mix," : "",
      figure_text(aim.figure, best));
  if (const auto metric = named<IntervalMetric>(aim.figure.name());
      metric && best.interval[*metric])
    text += fmt::format(" (90% interval {})", range_text(best.interval, *metric));
  text += ".";
  if (outcome.lead) text += " " + lead_sentence(aim, *outcome.lead);
  if (outcome.lead && !plan.origin->knobs().empty())
    text += " The starting chip has its own best values of the keys that are not hardware.";
  if (outcome.lead && outcome.lead->ratio && !outcome.lead->objection.empty())
    text += " The starting chip itself is infeasible (" + outcome.lead->objection + ").";
  if (plan.space->weights().size() == 1) {
    for (const Constraint& constraint : plan.goal.constraints)
      text += doubt_about(constraint, best);
  }
  return text;
}

std::vector<Figure> asked_figures(const api::DesignPlan& plan) {
  std::vector<Figure> figures;
  for (const Objective& objective : plan.goal.objectives) figures.push_back(objective.figure);
  for (const Figure& figure : plan.shown) {
    if (std::ranges::count(figures, figure) == 0) figures.push_back(figure);
  }
  return figures;
}

std::string front_text(const api::DesignOutcome& outcome) {
  constexpr std::size_t most_rows = 12;
  const std::size_t count = std::min(most_rows, outcome.front.size());
  if (count < 2) return "";
  std::vector<Summary> rows;
  for (std::size_t index = 0; index < count; ++index) {
    const Count place = outcome.front[index * (outcome.front.size() - 1) / (count - 1)];
    rows.push_back(outcome.points[static_cast<std::size_t>(place)]);
  }
  std::vector<Column> columns{
      {"point", 'r', [](const Summary& row) { return std::to_string(row.place); }}};
  for (const Figure& figure : asked_figures(outcome.plan)) columns.push_back(figure_column(figure));
  std::vector<std::string> keys;
  for (const Knob& knob : outcome.plan.space->knobs()) {
    if (std::ranges::any_of(rows, [&](const Summary& row) {
          return setting_of(row, knob.key) != setting_of(rows.front(), knob.key);
        }))
      keys.push_back(knob.key);
  }
  // Keys that do not fit beside the figures go to further tables.
  constexpr std::size_t most_columns = 8;
  std::string text = fmt::format("\n{} along the front\n", counted(std::ssize(rows), "design"));
  for (const std::string& key : keys) {
    if (columns.size() >= most_columns) {
      text += table_of(columns, rows) + "\n";
      columns.resize(1);
    }
    columns.push_back(key_column(key, keys));
  }
  return text + table_of(columns, rows);
}

std::string reach_text(const KeyReach& reach) {
  if (!reach.ordered) return join(reach.values);
  return reach.values.front() == reach.values.back()
             ? reach.values.front()
             : reach.values.front() + " to " + reach.values.back();
}

/// What ends the keys' reach before the objective has lost 1%, with the keys that each cause stops.
std::string stops_text(const Explanation& explanation) {
  std::map<std::string, std::vector<std::string>> stopped;
  for (const KeyReach& reach : explanation.reach) {
    if (reach.below == "range" && reach.above == "range") continue;
    for (const auto& [side, stop] : {std::pair("lower", &reach.below), {"higher", &reach.above}}) {
      std::string_view why = *stop;
      constexpr std::string_view unbuildable = "cannot be built: ";
      if (why.starts_with(unbuildable)) why.remove_prefix(unbuildable.size());
      if (why.empty() || why == "1%") continue;
      stopped[std::string(why == "range" ? "the range ends" : why)].push_back(
          fmt::format("{} {}", side, reach.key.substr(reach.key.starts_with("chip.") ? 5 : 0)));
    }
  }
  TextTable table("ll");
  for (const auto& [why, moves] : stopped) table.row({why, join(moves)});
  return stopped.empty() ? "" : "\nWhat stops a key sooner than that\n" + table.text();
}

std::string keys_text(const api::DesignOutcome& outcome, const Evaluation& design) {
  const Settings settings = outcome.plan.space->settings_of(design.design);
  const bool starts = outcome.lead && !outcome.lead->start_values.empty();
  TextTable table(starts ? "lrrl" : "lrl");
  const auto add = [&](std::vector<std::string> cells) {
    if (!outcome.explanation) cells.resize(3);
    if (!starts) cells.erase(cells.begin() + 1);
    table.row(std::move(cells));
  };
  std::vector<std::string> keys;
  for (const auto& [key, value] : settings) keys.push_back(key);
  add({"", "start", "design", "within 1%"});
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const KeyReach reach =
        outcome.explanation ? outcome.explanation->reach[index] : KeyReach{"", false};
    const std::string& key = keys[index];
    add({key.substr(key.starts_with("chip.") ? 5 : 0),
         starts ? outcome.lead->start_values[index].second : "", settings[index].second,
         reach_text(reach)});
  }
  return table.text() + (outcome.explanation ? stops_text(*outcome.explanation) : "");
}

std::string figures_text(const api::DesignOutcome& outcome, const Evaluation& design) {
  const api::DesignPlan& plan = outcome.plan;
  std::vector<Figure> figures = asked_figures(plan);
  const auto add = [&](const Figure& figure) {
    if (std::ranges::count(figures, figure) == 0) figures.push_back(figure);
  };
  for (const Constraint& constraint : plan.goal.constraints) add(constraint.figure);
  for (const std::string& name :
       split("useful_tokens_per_s memory_bandwidth area_mm2 chip_cost_usd chip_power_w "
             "joules_per_token usd_per_million_tokens",
             " "))
    add({name, ""});
  std::vector<Summary> sides{row_of(*plan.space, plan.goal, design)};
  if (outcome.lead)
    sides.insert(sides.begin(), row_of(*plan.origin, plan.goal, outcome.lead->start));
  TextTable table(outcome.lead ? "lrr" : "lr");
  table.row(outcome.lead ? std::vector<std::string>{"", "start", "design"}
                         : std::vector<std::string>{"", "design"});
  for (const Figure& figure : figures) {
    std::vector<std::string> cells{std::string(figure.name())};
    if (design.runs.size() > 1 && figure.basis() != Basis::machine &&
        std::ranges::count(plan.goal.constraints, figure, &Constraint::figure) > 0 &&
        std::ranges::count(plan.goal.objectives, figure, &Objective::figure) == 0)
      cells.front() += ", of the worst workload";
    for (const Summary& side : sides) cells.push_back(figure_text(figure, side));
    table.row(cells);
  }
  return table.text();
}

std::string degrees_text(const Summary& run) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : run.plan) {
    if (key.size() == 2 && value != "1") parts.push_back(key + " " += value);
  }
  return parts.empty() ? "one chip" : join(parts);
}

std::string workloads_text(const api::DesignOutcome& outcome) {
  const Figure& aim = outcome.plan.goal.objectives.front().figure;
  TextTable table("lrrrll");
  table.row({"", "weight", outcome.lead ? "start" : "", "design", "bound", "plan"});
  for (std::size_t member = 0; member < outcome.best().runs.size(); ++member) {
    const Summary& run = outcome.best().runs[member];
    table.row({run.label.empty() ? run.workload : run.label,
               percent(outcome.plan.space->weights()[member]),
               outcome.lead ? figure_text(aim, outcome.lead->start.runs[member]) : "",
               figure_text(aim, run), run.bound, degrees_text(run)});
  }
  return fmt::format("\nEach workload's {}\n{}", aim.name(), table.text());
}

std::string limits_text(const api::DesignOutcome& outcome, const Explanation& explanation) {
  std::string text;
  if (!explanation.constraints.empty()) {
    TextTable table("lrlrr");
    table.row({"", "design", "binds", "10% looser", "would gain"});
    for (const ConstraintEffect& effect : explanation.constraints) {
      const Figure& figure = effect.constraint.figure;
      table.row({effect.constraint.text, figure.text(effect.value), effect.binds() ? "yes" : "no",
                 figure.text(effect.relaxed), percent(effect.gain)});
    }
    text = "\nConstraints\n" + table.text();
    if (std::ranges::any_of(explanation.constraints, [](const ConstraintEffect& effect) {
          return !effect.binds() && std::abs(effect.value / effect.constraint.limit - 1) < 0.01;
        }))
      text += paragraph(
          "A limit that is reached does not bind if loosening it alone gains nothing, as when a "
          "physical limit or the end of a range lies just behind it.");
  }
  std::vector<std::string> near;
  for (const ChipLimit limit : all<ChipLimit>()) {
    constexpr double nearly = 0.95;
    if (const double use = stated_share(limit, outcome.best().limit_use[limit]); use >= nearly)
      near.push_back(fmt::format("{} ({})", title_of(limit), percent(use)));
  }
  if (!near.empty())
    text += "\n" + paragraph("It is at or near these physical limits: " + join(near) + ".");
  constexpr double worth_saying = 0.002;
  if (explanation.missed_gain > worth_saying)
    text += "\n" +
            paragraph(fmt::format("The search had not converged: while explaining it, a feasible "
                                  "design was found that is {} "
                                  "better. Raise --evaluations, which continues a stored search.",
                                  percent(explanation.missed_gain)));
  return text;
}

}  // namespace

std::string design_text(const api::DesignOutcome& outcome) {
  const api::DesignPlan& plan = outcome.plan;
  std::string text = paragraph(plan.description.empty() ? "Design of " + plan.name
                                                        : plan.name + ": " + plan.description) +
                     paragraph(headline(outcome));
  if (const auto& miss = outcome.nearest) {
    return text + "\nThe nearest design\n" + keys_text(outcome, miss->design) + "\n" +
           figures_text(outcome, miss->design);
  }
  text += front_text(outcome);
  text += plan.goal.objectives.size() > 1 ? fmt::format("\nThe design that is best on {}\n",
                                                        plan.goal.objectives[0].figure.name())
                                          : "\nThe best design\n";
  text += keys_text(outcome, outcome.best()) + "\n" + figures_text(outcome, outcome.best()) +
          workloads_text(outcome);
  if (outcome.explanation) text += limits_text(outcome, *outcome.explanation);
  return text + (plan.note.empty() ? "" : "\n" + paragraph(plan.note));
}

}  // namespace ridgesim::cli
