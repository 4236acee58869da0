#include "design/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/pools.hpp"
#include "base/format.hpp"

namespace ridgesim {
namespace {

/// The length of each further search, for a first one of this length.
Count further_search(std::size_t evaluations) {
  return std::clamp<Count>(static_cast<Count>(evaluations) / 5, 48, 320);
}

/// The search for the last level, on one side of a key, that stays within 1%. Its steps double
/// until one fails, and then it bisects.
struct Probe {
  std::size_t knob = 0;
  bool upward = false;
  std::size_t good = 0;  ///< Distances in levels: the furthest that is within 1%,
  std::size_t bad = 0;   ///< and the nearest that is not, or is past the range.
  std::string stop = "range";

  [[nodiscard]] bool open() const { return good + 1 < bad; }
  [[nodiscard]] std::size_t next() const {
    return stop == "range" ? std::min(2 * good + 1, bad - 1) : (good + bad) / 2;
  }
  [[nodiscard]] std::size_t level(const Levels& from, std::size_t distance) const {
    return upward ? from[knob] + distance : from[knob] - distance;
  }
};

class Explainer {
 public:
  Explainer(const DesignSpace& space, const Goal& goal, const DesignSimulator& simulator,
            Count seed, std::vector<Evaluation> evaluations, std::size_t best)
      : space_(space),
        goal_{{goal.objectives.front()}, goal.constraints},
        simulator_(simulator),
        seed_(seed),
        pool_(std::move(evaluations)),
        best_(pool_[best]),
        cost_(judge(space, goal_, best_).costs.front()) {}

  Explanation run() {
    const std::size_t searched = pool_.size();
    Explanation explanation{.reach = reach()};
    explanation.constraints = constraint_effects(further_search(searched));
    explanation.evaluations = static_cast<Count>(pool_.size() - searched);
    explanation.missed_gain = gain(cost_, best_cost(goal_));
    return explanation;
  }

 private:
  /// The share by which the objective improves between two costs.
  [[nodiscard]] double gain(double from, double to) const {
    return goal_.objectives.front().maximize ? std::expm1(from - to) : 0 - std::expm1(to - from);
  }

  [[nodiscard]] double best_cost(const Goal& goal) const {
    return judge(space_, goal, pool_[best_of(space_, goal, pool_)]).costs.front();
  }

  // The goal as it stands is searched as much longer as each looser one, so that what more search
  // alone would find is not put down to a constraint.
  std::vector<ConstraintEffect> constraint_effects(Count length) {
    std::vector<Goal> looser;
    for (std::size_t index = 0; index < goal_.constraints.size(); ++index) {
      Constraint& constraint = looser.emplace_back(goal_).constraints[index];
      constraint.limit *= constraint.below ? 1.1 : 0.9;
      optimise(space_, looser.back(), simulator_, length, seed_ + 1, pool_);
    }
    if (!looser.empty()) optimise(space_, goal_, simulator_, length, seed_ + 1, pool_);
    const double held = best_cost(goal_);
    std::vector<ConstraintEffect> effects;
    for (std::size_t index = 0; index < looser.size(); ++index) {
      const Constraint& own = goal_.constraints[index];
      effects.push_back({own, extreme_of(best_, own.figure, own.below).value_or(0),
                         looser[index].constraints[index].limit,
                         gain(held, best_cost(looser[index]))});
    }
    return effects;
  }

  /// For each design, why it is not within 1% of the best; empty if it is.
  std::vector<std::string> stops_at(const std::vector<Levels>& designs) {
    const auto find = [&](const Levels& design) {
      return std::ranges::find(pool_, design, &Evaluation::design);
    };
    std::vector<Levels> fresh = designs;
    std::erase_if(fresh, [&](const Levels& design) { return find(design) != pool_.end(); });
    evaluate(space_, simulator_, fresh, pool_);
    std::vector<std::string> stops;
    for (const Levels& design : designs) {
      const Evaluation& own = *find(design);
      const Verdict verdict = judge(space_, goal_, own);
      if (!verdict.feasible()) {
        stops.push_back(row_of(space_, goal_, own).reason);
      } else {
        stops.emplace_back(gain(cost_, verdict.costs.front()) < -0.01 ? "1%" : "");
      }
    }
    return stops;
  }

  std::vector<Probe> finished_probes() {
    std::vector<Probe> probes;
    for (std::size_t index = 0; index < best_.design.size(); ++index) {
      const Knob& knob = space_.knobs()[index];
      if (!knob.ordered()) continue;
      probes.push_back({index, false, 0, best_.design[index] + 1});
      probes.push_back({index, true, 0, knob.values.size() - best_.design[index]});
    }
    while (std::ranges::any_of(probes, &Probe::open)) {
      std::vector<Levels> designs;
      for (const Probe& probe : probes) {
        if (probe.open())
          designs.emplace_back(best_.design)[probe.knob] = probe.level(best_.design, probe.next());
      }
      const std::vector<std::string> stops = stops_at(designs);
      auto stop = stops.begin();
      for (Probe& probe : probes) {
        if (!probe.open()) continue;
        const std::size_t tried = probe.next();
        (stop->empty() ? probe.good : probe.bad) = tried;
        if (!stop->empty()) probe.stop = *stop;
        ++stop;
      }
    }
    return probes;
  }

  KeyReach reach_of_choice(std::size_t index) {
    const Knob& knob = space_.knobs()[index];
    std::vector<Levels> designs(knob.values.size(), best_.design);
    for (std::size_t level = 0; level < designs.size(); ++level) designs[level][index] = level;
    const std::vector<std::string> stops = stops_at(designs);
    KeyReach own{knob.key, false};
    for (std::size_t level = 0; level < designs.size(); ++level) {
      if (stops[level].empty()) own.values.push_back(knob.values[level]);
    }
    return own;
  }

  std::vector<KeyReach> reach() {
    const std::vector<Probe> probes = finished_probes();
    auto probe = probes.begin();
    std::vector<KeyReach> keys;
    for (std::size_t index = 0; index < best_.design.size(); ++index) {
      const Knob& knob = space_.knobs()[index];
      if (!knob.ordered()) {
        keys.push_back(reach_of_choice(index));
        continue;
      }
      const Probe& down = *probe++;
      const Probe& up = *probe++;
      keys.push_back({knob.key,
                      true,
                      {knob.values[down.level(best_.design, down.good)],
                       knob.values[up.level(best_.design, up.good)]},
                      down.stop,
                      up.stop});
    }
    return keys;
  }

  const DesignSpace& space_;
  Goal goal_;
  const DesignSimulator& simulator_;
  Count seed_;
  std::vector<Evaluation> pool_;
  Evaluation best_;
  double cost_;
};

/// For a search in which no design met all of the constraints but one.
NearMiss least_violation(const DesignSpace& space, const Goal& goal, const Evaluation& nearest) {
  NearMiss miss{.constraint = row_of(space, goal, nearest).reason, .design = nearest};
  std::string detail = miss.constraint;
  if (detail.starts_with("cannot be built")) {
    for (std::size_t member = nearest.runs.size(); member-- > 0;) {
      const auto& [machine, workload] = space.scenario_of(nearest.design, member);
      const Economics economics =
          economics_of_pools(machine, other_chips_of(machine, workload.job));
      if (!economics.obstacles.empty())
        detail = "cannot be built: " + economics.obstacles.front().text;
    }
  } else if (detail.ends_with("does not fit in memory")) {
    const Summary& run = *std::ranges::find(nearest.runs, false, &Summary::fits);
    miss.value = Figure("memory_total_bytes", "").of(run);
    miss.limit = Figure("memory_capacity_bytes", "").of(run);
    detail +=
        fmt::format(", needing {} a chip where it has {}; allow more memory or more chips",
                    pretty(Bytes{miss.value.value_or(0)}), pretty(Bytes{miss.limit.value_or(0)}));
  } else if (detail.starts_with("breaks ")) {
    // It breaks two or more, of which the nearest to being met is named.
    const Verdict verdict = judge(space, goal, nearest);
    double least = HUGE_VAL;
    detail = "breaks";
    for (std::size_t index = 0; index < goal.constraints.size(); ++index) {
      const Constraint& own = goal.constraints[index];
      const std::optional<double> value = extreme_of(nearest, own.figure, own.below);
      if (verdict.excesses[index] < 0 || !value) continue;
      detail += fmt::format("{} {} with {}", detail == "breaks" ? "" : " and", own.text,
                            own.figure.text(*value));
      if (verdict.excesses[index] >= least) continue;
      least = verdict.excesses[index];
      std::tie(miss.constraint, miss.value, miss.limit) = std::tie(own.text, value, own.limit);
    }
    detail += ", and loosening one constraint alone is not enough";
  }
  miss.text = "The nearest design is infeasible for this reason: " + detail + ".";
  return miss;
}

/// Names the workload of a mix that has a constrained figure's worst value.
std::string on_worst(const Evaluation& design, const Constraint& constraint, double value) {
  if (design.runs.size() == 1 || constraint.figure.basis() == Basis::machine) return "";
  const auto worst = std::ranges::find(
      design.runs, value, [&](const Summary& run) { return constraint.figure.of(run); });
  return worst != design.runs.end() ? " on " + worst->workload : "";
}

}  // namespace

Explanation explain(const DesignSpace& space, const Goal& goal, const DesignSimulator& simulator,
                    Count seed, std::vector<Evaluation> evaluations, std::size_t best) {
  return Explainer(space, goal, simulator, seed, std::move(evaluations), best).run();
}

NearMiss near_miss(const DesignSpace& space, const Goal& goal, const DesignSimulator& simulator,
                   Count seed, std::vector<Evaluation> evaluations) {
  const Count length = std::max<Count>(further_search(evaluations.size()), 160);
  // It is more than rounding to three digits can take, so that the limit which is advised can be
  // met.
  constexpr double margin = 1.006;
  std::optional<NearMiss> nearest;
  double least = HUGE_VAL;
  for (std::size_t index = 0; index < goal.constraints.size(); ++index) {
    const Constraint& own = goal.constraints[index];
    Goal others{{{own.figure, !own.below}}, goal.constraints, true};
    others.constraints.erase(others.constraints.begin() + static_cast<std::ptrdiff_t>(index));
    optimise(space, others, simulator, length, seed + 1, evaluations);
    const Evaluation& best = evaluations[best_of(space, others, evaluations)];
    const Verdict verdict = judge(space, goal, best);
    if (!judge(space, others, best).feasible() || verdict.excesses[index] >= least) continue;
    least = verdict.excesses[index];
    const double value = extreme_of(best, own.figure, own.below).value_or(0);
    nearest = {own.text,
               verdict.feasible()
                   ? fmt::format("A longer search does find a design that meets {}; raise "
                                 "--evaluations.",
                                 own.text)
                   : fmt::format("The constraint that is nearest to being met is {}. The nearest "
                                 "design that meets all else has {}{}; loosen it to {}, or widen "
                                 "the ranges.",
                                 own.text, own.figure.text(value), on_worst(best, own, value),
                                 own.figure.text(value * (own.below ? margin : 1 / margin))),
               value, own.limit, best};
  }
  return nearest ? *nearest
                 : least_violation(space, goal, evaluations[best_of(space, goal, evaluations)]);
}

}  // namespace ridgesim
