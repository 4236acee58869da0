#include "design/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "analysis/pools.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace ridgesim {
namespace {

/// Violations of designs that give no measure of how far off they are.
constexpr double cannot_run = 20;
constexpr double of_no_use = 2;
constexpr double barely = 1e-9;

double logarithm(double value) { return std::log(std::max(value, 1e-30)); }

double excess_of(const Constraint& constraint, double value) {
  const double over = value > 0 && constraint.limit > 0
                          ? std::log(value / constraint.limit)
                          : std::clamp(value - constraint.limit, -1.0, 1.0);
  return constraint.below ? over : -over;
}

double violation_of(const Constraint& constraint, double value) {
  const double excess = excess_of(constraint, value);
  return excess > 0 || (constraint.strict && excess == 0) ? std::max(excess, barely) : 0;
}

double violation_of(const EnumMap<ChipLimit, double>& limit_use) {
  double violation = 0;
  for (const double use : limit_use.values) violation += use > 1 ? std::log(use) + barely : 0;
  return violation;
}

/// Of what is wrong with a run, apart from constraints and physical limits.
double fault_of(const SweepSpace& mix, const Summary& run) {
  static const Figure needed("memory_total_bytes", "");
  static const Figure capacity("memory_capacity_bytes", "");
  if (run.plan.empty()) return cannot_run;
  if (!run.fits)
    return std::clamp(
        logarithm(needed.of(run).value_or(0)) - logarithm(capacity.of(run).value_or(0)), 0.01,
        cannot_run / 2);
  const bool elsewhere = run.reason.empty() || run.reason.starts_with("cannot be built") ||
                         std::ranges::any_of(mix.constraints, [&](const Constraint& constraint) {
                           return run.reason == reason_for(constraint, run);
                         });
  return elsewhere ? 0 : of_no_use;
}

std::string distinct(const Evaluation& evaluation, std::string Summary::* part) {
  std::vector<std::string> texts;
  for (const Summary& run : evaluation.runs) {
    if (std::ranges::count(texts, run.*part) == 0) texts.push_back(run.*part);
  }
  return join(texts, " + ");
}

/// Mixes a design's runs into the row, which starts as a copy of the first.
void blend(const DesignSpace& space, const Goal& goal, const Evaluation& evaluation, Summary& row) {
  row.label.clear();
  row.workload = distinct(evaluation, &Summary::workload);
  row.bound = distinct(evaluation, &Summary::bound);
  row.plan.clear();
  row.interval = {};
  for (std::size_t index = 0; index < metrics().size(); ++index) {
    const Figure figure(index);
    const auto limit = std::ranges::find(goal.constraints, figure, &Constraint::figure);
    const bool worst = limit != goal.constraints.end() &&
                       std::ranges::count(goal.objectives, figure, &Objective::figure) == 0;
    row.figures[index] =
        worst ? extreme_of(evaluation, figure, limit->below) : mean_of(space, evaluation, figure);
  }
  for (std::size_t member = 0; member < evaluation.runs.size(); ++member) {
    const Summary& run = evaluation.runs[member];
    row.fits = row.fits && run.fits;
    row.chips = std::max(row.chips, run.chips);
    for (const auto& [key, value] : run.plan)
      row.plan.emplace_back(fmt::format("{}.{}", member + 1, key), value);
  }
}

std::string objection_to(const DesignSpace& space, const Goal& goal, const Evaluation& evaluation) {
  for (const Summary& run : evaluation.runs) {
    if (run.reason.starts_with("cannot be built")) return run.reason;
    if (fault_of(space.mix(), run) > 0)
      return evaluation.runs.size() > 1 ? run.label + ": " + run.reason : run.reason;
  }
  for (const Constraint& constraint : goal.constraints) {
    const auto worst = extreme_of(evaluation, constraint.figure, constraint.below);
    if (!worst) return constraint.figure.absence();
    if (violation_of(constraint, *worst) > 0) return "breaks " + constraint.text;
  }
  for (const Objective& objective : goal.objectives) {
    if (!mean_of(space, evaluation, objective.figure)) return objective.figure.absence();
  }
  return "";
}

}  // namespace

bool Verdict::before(const Verdict& other) const {
  return std::tie(violation, costs, price) < std::tie(other.violation, other.costs, other.price);
}

std::optional<double> mean_of(const DesignSpace& space, const Evaluation& evaluation,
                              const Figure& figure) {
  const std::optional<double> first = figure.of(evaluation.runs.front());
  double mean = 1;
  bool same = true;
  for (std::size_t member = 0; member < evaluation.runs.size(); ++member) {
    const std::optional<double> value = figure.of(evaluation.runs[member]);
    if (!value) return std::nullopt;
    same = same && value == first;
    mean *= std::pow(std::max(*value, 0.0), space.weights()[member]);
  }
  return same ? first : mean;
}

std::optional<double> extreme_of(const Evaluation& evaluation, const Figure& figure, bool highest) {
  std::optional<double> extreme;
  for (const Summary& run : evaluation.runs) {
    const std::optional<double> value = figure.of(run);
    if (value && (!extreme || (*value > *extreme) == highest)) extreme = value;
  }
  return extreme;
}

Verdict judge(const DesignSpace& space, const Goal& goal, const Evaluation& evaluation) {
  static const Figure chip_cost("chip_cost_usd", "");
  Verdict verdict{.price = chip_cost.of(evaluation.runs.front()).value_or(0)};
  for (const Summary& run : evaluation.runs) verdict.violation += fault_of(space.mix(), run);
  verdict.runs = verdict.violation == 0;
  verdict.violation += violation_of(evaluation.limit_use);
  for (const Constraint& constraint : goal.constraints) {
    const auto worst = extreme_of(evaluation, constraint.figure, constraint.below);
    verdict.excesses.push_back(worst ? excess_of(constraint, *worst) : of_no_use);
    verdict.violation += worst ? violation_of(constraint, *worst) : of_no_use;
  }
  for (const auto& [figure, maximize] : goal.objectives) {
    const auto value = goal.worst_workload ? extreme_of(evaluation, figure, !maximize)
                                           : mean_of(space, evaluation, figure);
    if (!value) {
      verdict.costs.clear();
      verdict.violation += of_no_use;
      break;
    }
    verdict.costs.push_back(maximize ? -logarithm(*value) : logarithm(*value));
  }
  return verdict;
}

Screening screen(const DesignSpace& space, const Goal& goal, const Levels& design) {
  Screening screening;
  double constraints = 0;
  try {
    for (std::size_t member = 0; member < space.weights().size(); ++member) {
      const Scenario& scenario = space.scenario_of(design, member);
      const std::vector<OtherChips> pools = other_chips_of(scenario.machine, scenario.workload.job);
      Result known;
      known.chips = scenario.machine.chips;
      known.economics = economics_of_pools(scenario.machine, pools);
      for (const ChipLimit limit : all<ChipLimit>())
        screening.limit_use[limit] =
            std::max(screening.limit_use[limit], known.economics.limit_use[limit]);
      // With several kinds of chip, prices depend on a split that the simulation may choose.
      double broken = 0;
      for (const Constraint& constraint : goal.constraints) {
        if (constraint.figure.basis() != Basis::machine || !pools.empty()) continue;
        if (const auto value = constraint.figure.of(known))
          broken += violation_of(constraint, *value);
      }
      constraints = std::max(constraints, broken);
      screening.violation = constraints + violation_of(screening.limit_use);
      if (screening.violation > 0) break;
    }
  } catch (const InputError&) {
    screening.violation = cannot_run;
  }
  return screening;
}

std::vector<std::size_t> front_of(const std::vector<Verdict>& verdicts) {
  std::vector<std::size_t> feasible;
  for (std::size_t index = 0; index < verdicts.size(); ++index) {
    if (verdicts[index].feasible()) feasible.push_back(index);
  }
  std::ranges::stable_sort(
      feasible, [&](std::size_t a, std::size_t b) { return verdicts[a].before(verdicts[b]); });
  std::vector<std::size_t> front;
  for (const std::size_t index : feasible) {
    const auto covers = [&](std::size_t member) {
      return std::ranges::equal(verdicts[member].costs, verdicts[index].costs, std::less_equal{});
    };
    // The latest member is the likeliest to cover it.
    if (std::none_of(front.rbegin(), front.rend(), covers)) front.push_back(index);
  }
  return front;
}

Summary row_of(const DesignSpace& space, const Goal& goal, const Evaluation& evaluation) {
  Summary row = evaluation.runs.front();
  row.reason = objection_to(space, goal, evaluation);
  if (evaluation.runs.size() == 1) return row;
  blend(space, goal, evaluation, row);
  row.settings = space.settings_of(evaluation.design);
  return row;
}

}  // namespace ridgesim
