#include "design/neighbourhood.hpp"

#include <algorithm>
#include <cmath>
#include <nlopt.hpp>

namespace ridgesim {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr std::size_t candidates_a_proposal = 48;

/// The ordered keys' positions come first. Each choice then has a coordinate of its own.
VectorXd coordinates_of(const DesignSpace& space, const Levels& design) {
  constexpr double choice_distance = 0.5;
  std::vector<double> ordered;
  std::vector<double> choices;
  for (std::size_t index = 0; index < design.size(); ++index) {
    const Knob& knob = space.knobs()[index];
    if (knob.ordered()) {
      ordered.push_back(knob.positions[design[index]]);
      continue;
    }
    choices.resize(choices.size() + knob.values.size());
    choices[choices.size() - knob.values.size() + design[index]] = choice_distance;
  }
  ordered.insert(ordered.end(), choices.begin(), choices.end());
  return Eigen::Map<VectorXd>(ordered.data(), std::ssize(ordered));
}

/// The design at these coordinates, with the choices of `like`. With `random`, a key goes to either
/// of the levels beside its position, the nearer being the likelier.
Levels rounded(const DesignSpace& space, const VectorXd& point, Levels like, Random* random) {
  Index coordinate = 0;
  for (std::size_t index = 0; index < like.size(); ++index) {
    const Knob& knob = space.knobs()[index];
    if (!knob.ordered()) continue;
    const double position = point[coordinate++];
    const std::size_t level = like[index] = knob.level_at(position);
    const double off = position - knob.positions[level];
    const std::size_t other = off > 0 ? level + 1 : level - 1;
    if (random != nullptr && other < knob.values.size() &&
        random->uniform() < off / (knob.positions[other] - knob.positions[level]))
      like[index] = other;
  }
  return like;
}

/// The surrogate as NLopt sees it: a function of the ordered keys alone.
class SmoothProblem {
 public:
  SmoothProblem(const Surrogate& surrogate, VectorXd centre)
      : surrogate_(surrogate), point_(std::move(centre)) {}

  /// One output, less an offset.
  struct Term {
    SmoothProblem* problem;
    Index output;
    double offset;
  };
  static double evaluate(unsigned size, const double* free, double* slope, void* data) {
    const auto& [problem, output, offset] = *static_cast<const Term*>(data);
    problem->move_to(Eigen::Map<const VectorXd>(free, size));
    if (slope != nullptr)
      Eigen::Map<VectorXd>(slope, size) = problem->slopes_.row(output).head(size);
    return problem->values_[output] - offset;
  }

 private:
  void move_to(const VectorXd& free) {
    if (values_.size() > 0 && point_.head(free.size()) == free) return;
    point_.head(free.size()) = free;
    values_ = surrogate_.at(point_);
    slopes_ = surrogate_.slopes_at(point_);
  }

  const Surrogate& surrogate_;
  VectorXd point_;
  VectorXd values_;
  MatrixXd slopes_;
};

}  // namespace

Levels mutated(const DesignSpace& space, Levels design, double radius, Random& random) {
  const std::vector<Knob>& knobs = space.knobs();
  const Levels before = design;
  constexpr double one_more_key = 0.6;
  for (bool more = !knobs.empty(); more; more = random.uniform() < one_more_key) {
    const std::size_t index = random.below(knobs.size());
    const Knob& knob = knobs[index];
    if (!knob.ordered()) {
      design[index] = random.below(knob.values.size());
      continue;
    }
    const double step = radius * random.normal();
    std::size_t level = knob.level_at(knob.positions[before[index]] + step);
    if (level == before[index]) level = step > 0 ? level + 1 : level - 1;
    if (level < knob.values.size()) design[index] = level;
  }
  return design;
}

Neighbourhood::Neighbourhood(const Knowledge& known, std::size_t centre, Random& random)
    : known_(known), centre_(centre), random_(random), surrogate_(interpolate()) {}

// Most are the nearest. The rest are drawn from further out, so that long steps are not blind.
std::vector<std::size_t> Neighbourhood::training_set() {
  const VectorXd centre = coordinates_of(known_.space, known_.evaluations[centre_].design);
  std::vector<std::pair<double, std::size_t>> around;
  for (std::size_t index = 0; index < known_.verdicts.size(); ++index) {
    if (known_.verdicts[index].costs.empty()) continue;
    const VectorXd point = coordinates_of(known_.space, known_.evaluations[index].design);
    around.emplace_back((point - centre).squaredNorm(), index);
  }
  std::ranges::sort(around);
  const auto wanted = std::min<std::size_t>(around.size(), 80 + 4 * known_.space.knobs().size());
  std::vector<std::size_t> chosen;
  for (std::size_t place = 0; place < wanted; ++place) {
    if (place >= wanted * 3 / 4)
      std::swap(around[place], around[place + random_.below(around.size() - place)]);
    chosen.push_back(around[place].second);
  }
  return chosen;
}

Surrogate Neighbourhood::interpolate() {
  const std::vector<std::size_t> chosen = training_set();
  const Goal& goal = known_.goal;
  std::vector<std::vector<double>> outputs;
  const auto add = [&](const auto& read) {
    std::vector<double>& values = outputs.emplace_back();
    for (const std::size_t index : chosen) values.push_back(read(index));
    return std::ssize(outputs) - 1;
  };
  // A design that is far worse says only that, and its size must not bend the rest.
  constexpr double far = 2;
  for (std::size_t aim = 0; aim < goal.objectives.size(); ++aim) {
    const double own = known_.verdicts[centre_].costs[aim];
    add([&](std::size_t i) {
      return std::clamp(known_.verdicts[i].costs[aim], own - 2 * far, own + far);
    });
  }
  for (std::size_t limit = 0; limit < goal.constraints.size(); ++limit) {
    const double own = known_.verdicts[centre_].excesses[limit];
    ceilings_.push_back({add([&](std::size_t i) {
      return std::clamp(known_.verdicts[i].excesses[limit], own - far, own + far);
    })});
    if (goal.constraints[limit].figure.basis() != Basis::machine)
      unscreened_.push_back(ceilings_.back().output);
  }
  if (std::ranges::any_of(chosen, [&](std::size_t i) { return !known_.verdicts[i].runs; })) {
    ceilings_.push_back({add([&](std::size_t i) { return known_.verdicts[i].runs ? -0.1 : 0.1; })});
    unscreened_.push_back(ceilings_.back().output);
  }
  for (const ChipLimit limit : all<ChipLimit>()) {
    const auto use = [&](std::size_t i) { return known_.evaluations[i].limit_use[limit]; };
    constexpr double near = 0.6;
    if (std::ranges::any_of(chosen, [&](std::size_t i) { return use(i) > near; }))
      ceilings_.push_back({add([&](std::size_t i) { return std::log(std::max(use(i), 0.05)); })});
  }

  const auto point_of = [&](std::size_t i) {
    return coordinates_of(known_.space, known_.evaluations[i].design);
  };
  MatrixXd points(point_of(centre_).size(), std::ssize(chosen));
  MatrixXd values(std::ssize(outputs), std::ssize(chosen));
  for (Index column = 0; column < points.cols(); ++column)
    points.col(column) = point_of(chosen[static_cast<std::size_t>(column)]);
  for (Index row = 0; row < values.rows(); ++row)
    values.row(row) =
        Eigen::Map<VectorXd>(outputs[static_cast<std::size_t>(row)].data(), values.cols());
  return {std::move(points), values};
}

VectorXd Neighbourhood::minimised(Index output, const std::vector<Ceiling>& ceilings,
                                  double radius) const {
  VectorXd point = coordinates_of(known_.space, known_.evaluations[centre_].design);
  const auto size = std::ranges::count_if(known_.space.knobs(), &Knob::ordered);
  if (size == 0) return point;
  std::vector<double> free(point.data(), point.data() + size);
  std::vector<double> lowest;
  std::vector<double> highest;
  for (const double position : free) {
    lowest.push_back(std::max(0.0, position - radius));
    highest.push_back(std::min(1.0, position + radius));
  }
  SmoothProblem problem(surrogate_, point);
  std::vector<SmoothProblem::Term> terms{{&problem, output, 0}};
  for (const Ceiling& ceiling : ceilings) terms.push_back({&problem, ceiling.output, ceiling.most});

  nlopt::opt solver(nlopt::LD_SLSQP, static_cast<unsigned>(size));
  solver.set_lower_bounds(lowest);
  solver.set_upper_bounds(highest);
  solver.set_min_objective(SmoothProblem::evaluate, terms.data());
  for (SmoothProblem::Term& term : std::span(terms).subspan(1))
    solver.add_inequality_constraint(SmoothProblem::evaluate, &term, 1e-4);
  solver.set_xtol_abs(1e-4);
  solver.set_maxeval(40);
  try {
    double least = 0;
    solver.optimize(free, least);
  } catch (const std::runtime_error&) {
    // It stalled, or found the ceilings at odds. The centre's own neighbours are tried instead.
    return point;
  }
  point.head(size) = Eigen::Map<VectorXd>(free.data(), size);
  return point;
}

// How far the design is expected to pass the front in its best direction, less a penalty for what
// it is expected to break.
double Neighbourhood::promise(const Levels& design) const {
  const VectorXd expected = surrogate_.at(coordinates_of(known_.space, design));
  double broken = 0;
  for (const Index output : unscreened_) broken += std::max(0.0, expected[output]);
  constexpr double penalty = 10;
  double gain = known_.front.empty() ? -expected[0] / penalty : HUGE_VAL;
  for (const std::size_t member : known_.front) {
    const std::vector<double>& costs = known_.verdicts[member].costs;
    const auto aims = std::ssize(costs);
    gain = std::min(
        gain, (Eigen::Map<const VectorXd>(costs.data(), aims) - expected.head(aims)).maxCoeff());
  }
  return gain - penalty * broken;
}

std::optional<Levels> Neighbourhood::best_of(const std::vector<Levels>& candidates) {
  std::vector<std::pair<double, const Levels*>> ranked;
  const std::set<Levels> distinct(candidates.begin(), candidates.end());
  for (const Levels& design : distinct) {
    if (!known_.seen.contains(design) && !proposed_.contains(design))
      ranked.emplace_back(promise(design), &design);
  }
  std::ranges::stable_sort(ranked, std::greater{}, &decltype(ranked)::value_type::first);
  for (const auto& [expected, design] : ranked) {
    proposed_.insert(*design);
    if (screen(known_.space, known_.goal, *design).violation == 0) return *design;
  }
  return std::nullopt;
}

std::optional<Levels> Neighbourhood::optimum(double radius) {
  const DesignSpace& space = known_.space;
  const Levels& centre = known_.evaluations[centre_].design;
  // On a front, one objective is improved while the others are held near the centre's.
  const std::vector<double>& costs = known_.verdicts[centre_].costs;
  const std::size_t aim = random_.below(costs.size());
  std::vector<Ceiling> ceilings = ceilings_;
  for (std::size_t other = 0; other < costs.size(); ++other) {
    if (other != aim)
      ceilings.push_back({static_cast<Index>(other), costs[other] + radius * random_.normal() / 2});
  }
  const VectorXd from = coordinates_of(space, centre);
  const VectorXd target = minimised(static_cast<Index>(aim), ceilings, radius);

  std::vector<Levels> candidates{rounded(space, target, centre, nullptr)};
  while (candidates.size() < candidates_a_proposal) {
    // The surrogate's limits are not quite the real ones, so some candidates stop short.
    const double short_by = candidates.size() % 3 == 0 ? std::pow(random_.uniform(), 2) : 0;
    Levels design = rounded(space, target + short_by * (from - target), centre, &random_);
    if (candidates.size() % 2 == 0) design = mutated(space, std::move(design), radius / 4, random_);
    candidates.push_back(std::move(design));
  }
  return best_of(candidates);
}

std::optional<Levels> Neighbourhood::mutation(double radius) {
  // With few candidates, chance has more say than the surrogate, which cannot see steps.
  const auto count = static_cast<std::size_t>(
      std::pow(real(candidates_a_proposal), 0.4 + 0.6 * random_.uniform()));
  std::vector<Levels> candidates;
  while (candidates.size() < count)
    candidates.push_back(
        mutated(known_.space, known_.evaluations[centre_].design, radius, random_));
  return best_of(candidates);
}

}  // namespace ridgesim
