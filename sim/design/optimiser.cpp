#include "design/optimiser.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "design/neighbourhood.hpp"
#include "study/run.hpp"

namespace ridgesim {
namespace {

constexpr std::size_t centres_a_batch = 4;
constexpr std::size_t proposals_a_centre = 4;
constexpr std::size_t batch_size = centres_a_batch * proposals_a_centre;

/// Log-uniform, from a step that refines to one that crosses half of a range.
double draw_radius(Random& random) { return 0.01 * std::pow(60, random.uniform()); }

class Optimiser {
 public:
  Optimiser(const DesignSpace& space, const Goal& goal, Count seed,
            const std::vector<Evaluation>& evaluations)
      : space_(space), known_{space, goal, evaluations}, seed_(seed) {}

  /// The next designs to evaluate. There are none once no new one can be found.
  std::vector<Levels> propose() {
    learn();
    ++batch_;
    Random random = stream(centres_a_batch);
    std::vector<Levels> designs;
    const auto add = [&](const std::optional<Levels>& design) {
      if (design && known_.seen.insert(*design).second) designs.push_back(*design);
    };
    if (known_.evaluations.empty()) std::ranges::for_each(near_the_start(), add);
    const auto useful = std::ranges::count_if(
        known_.verdicts, [](const Verdict& verdict) { return !verdict.costs.empty(); });
    if (std::cmp_greater_equal(useful, 2 * std::max(batch_size, space_.knobs().size() + 1)) ||
        (useful > 0 && batch_ > 8))
      std::ranges::for_each(from_surrogates(), add);
    // One design a batch is left to chance, however well the surrogates do.
    if (designs.size() == batch_size) {
      known_.seen.erase(designs.back());
      designs.pop_back();
    }
    constexpr int most_failures = 8;
    for (int failures = 0; designs.size() < batch_size && failures < most_failures;) {
      const std::optional<Levels> design = at_random(random);
      if (!design) failures += designs.empty() ? 1 : most_failures / 2;
      add(design);
    }
    if (designs.empty() && known_.evaluations.empty()) add(nearest_.second);
    return designs;
  }

  /// Every design that has not been evaluated, the last key varying fastest.
  std::vector<Levels> the_rest() {
    learn();
    std::vector<Levels> designs;
    Levels design(space_.knobs().size());
    for (bool more = true; more;) {
      if (!known_.seen.contains(design)) designs.push_back(design);
      more = false;
      for (std::size_t index = design.size(); !more && index-- > 0;) {
        design[index] = (design[index] + 1) % space_.knobs()[index].values.size();
        more = design[index] > 0;
      }
    }
    return designs;
  }

 private:
  [[nodiscard]] Random stream(std::size_t number) const {
    constexpr std::uint64_t batches_a_seed = 1'000'003;
    return {static_cast<Count>(static_cast<std::uint64_t>(seed_) * batches_a_seed + batch_),
            number};
  }

  void learn() {
    for (const Evaluation& fresh : std::span(known_.evaluations).subspan(known_.verdicts.size())) {
      known_.verdicts.push_back(judge(space_, known_.goal, fresh));
      known_.seen.insert(fresh.design);
    }
    known_.front = front_of(known_.verdicts);
  }

  double violation_at(const Levels& design) {
    const double violation = screen(space_, known_.goal, design).violation;
    if (violation < nearest_.first) nearest_ = {violation, design};
    return violation;
  }

  /// The starting chip, and steps from it along the simulator's sensitivities: more of what pays
  /// best, and less of what pays least.
  std::vector<Levels> near_the_start() {
    const Levels start = space_.start();
    std::vector<double> gains(start.size(), NAN);
    try {
      for (std::size_t member = 0; member < space_.weights().size(); ++member) {
        const Scenario scenario = space_.scenario_of(start, member);
        const Result result = simulate(
            scenario, {.operators = false, .remedies = false, .curve = false, .sensitivity = true});
        for (const Sensitivity& lever : result.sensitivity) {
          const auto knob = std::ranges::find(space_.knobs(), lever.key, &Knob::key);
          if (knob == space_.knobs().end() || !knob->ordered()) continue;
          double& gain = gains[static_cast<std::size_t>(knob - space_.knobs().begin())];
          gain = (std::isnan(gain) ? 0 : gain) + space_.weights()[member] * lever.gain;
        }
      }
    } catch (const InputError&) {
      return {};
    }
    std::vector<Levels> designs;
    for (const double stride : {0.0, 0.125, 0.25, 0.5, 1.0}) {
      Levels design = start;
      for (std::size_t index = 0; index < design.size(); ++index) {
        if (std::isnan(gains[index])) continue;
        // A resource that is worth 2% for a tenth more stays as it is.
        const Knob& knob = space_.knobs()[index];
        const double pull = std::clamp(gains[index] / 0.02 - 1, -0.5, 1.0);
        design[index] = knob.level_at(knob.positions[start[index]] + stride * pull);
      }
      if (violation_at(design) == 0) designs.push_back(design);
    }
    return designs;
  }

  /// A new design that passes screening. Where those are rare, it climbs down to one.
  std::optional<Levels> at_random(Random& random) {
    constexpr int fresh_draws = 16;
    constexpr int most_steps = 200;
    Levels best;
    double least = HUGE_VAL;
    for (int step = 0; step < most_steps; ++step) {
      Levels design;
      if (step < fresh_draws || best.empty()) {
        for (const Knob& knob : space_.knobs())
          design.push_back(knob.ordered() && step % 2 == 0 ? knob.level_at(random.uniform())
                                                           : random.below(knob.values.size()));
      } else {
        design = mutated(space_, best, 0.3 * random.uniform(), random);
      }
      if (known_.seen.contains(design)) continue;
      const double violation = violation_at(design);
      if (violation == 0) return design;
      if (violation > least) continue;
      least = violation;
      best = std::move(design);
    }
    return std::nullopt;
  }

  /// Some centres are the best so far. The others are the best that have one key near some level,
  /// so that a choice that pays only when the other keys suit it gets its turn.
  std::size_t centre(bool leading, Random& random) const {
    const std::size_t index = random.below(space_.knobs().size());
    const Knob& knob = space_.knobs()[index];
    const std::size_t level = knob.ordered() ? knob.level_at(1.2 * random.uniform() - 0.1)
                                             : random.below(knob.values.size());
    constexpr double band = 0.08;
    const auto outside = [&](std::size_t own) {
      const std::size_t at = known_.evaluations[own].design[index];
      if (!knob.ordered()) return at != level;
      return std::abs(knob.positions[at] - knob.positions[level]) > band;
    };
    const std::vector<double> leader =
        known_.front.empty() ? std::vector<double>{} : known_.verdicts[front_member(random)].costs;
    const auto rank = [&](std::size_t own) {
      const Verdict& verdict = known_.verdicts[own];
      double behind = leader.empty() ? 0 : -HUGE_VAL;
      for (std::size_t aim = 0; aim < std::min(leader.size(), verdict.costs.size()); ++aim)
        behind = std::max(behind, verdict.costs[aim] - leader[aim]);
      return std::tuple(verdict.costs.empty(), !leading && outside(own), verdict.violation, behind,
                        verdict.price);
    };
    std::size_t best = 0;
    auto best_rank = rank(0);
    for (std::size_t own = 1; own < known_.verdicts.size(); ++own) {
      if (const auto own_rank = rank(own); own_rank < best_rank)
        std::tie(best, best_rank) = std::pair(own, own_rank);
    }
    return best;
  }

  /// The member nearest to a random value of a random objective, so that gaps and ends, which have
  /// few members, are chosen as often as crowded stretches.
  std::size_t front_member(Random& random) const {
    const std::size_t aim = random.below(known_.goal.objectives.size());
    const auto cost = [&](std::size_t own) { return known_.verdicts[own].costs[aim]; };
    const auto [low, high] = std::ranges::minmax(known_.front, {}, cost);
    const double wanted = std::lerp(cost(low), cost(high), 1.2 * random.uniform() - 0.1);
    return std::ranges::min(known_.front, {},
                            [&](std::size_t own) { return std::abs(cost(own) - wanted); });
  }

  std::vector<std::optional<Levels>> from_surrogates() {
    std::vector<std::optional<Levels>> designs(batch_size);
    tbb::parallel_for(std::size_t{0}, centres_a_batch, [&](std::size_t number) {
      Random random = stream(number);
      Neighbourhood near(known_, centre(number % 2 == 0, random), random);
      for (std::size_t slot = 0; slot < proposals_a_centre; ++slot) {
        const double radius = draw_radius(random);
        designs[number * proposals_a_centre + slot] =
            slot % 2 == 0 ? near.optimum(radius) : near.mutation(radius);
      }
    });
    return designs;
  }

  const DesignSpace& space_;
  Knowledge known_;
  Count seed_;
  std::uint64_t batch_ = 0;
  std::pair<double, Levels> nearest_{HUGE_VAL, {}};  ///< The least violation in screening.
};

}  // namespace

DesignSimulator local_simulator(const DesignSpace& space) {
  return [&space](std::span<const Levels> designs) {
    return by_design(space, space.simulate(orders_of(space, designs)));
  };
}

std::vector<RunOrder> orders_of(const DesignSpace& space, std::span<const Levels> designs) {
  std::vector<RunOrder> orders;
  for (const Levels& design : designs) {
    for (std::size_t member = 0; member < space.weights().size(); ++member)
      orders.push_back(space.order_of(design, member));
  }
  return orders;
}

std::vector<std::vector<Summary>> by_design(const DesignSpace& space, std::vector<Summary> runs) {
  const std::size_t members = space.weights().size();
  std::vector<std::vector<Summary>> designs(runs.size() / members);
  for (std::size_t index = 0; index < runs.size(); ++index)
    designs[index / members].push_back(std::move(runs[index]));
  return designs;
}

void evaluate(const DesignSpace& space, const DesignSimulator& simulator,
              std::span<const Levels> designs, std::vector<Evaluation>& evaluations) {
  if (designs.empty()) return;
  std::vector<std::vector<Summary>> runs = simulator(designs);
  for (std::size_t index = 0; index < designs.size(); ++index)
    evaluations.push_back(
        {designs[index], std::move(runs[index]), screen(space, {}, designs[index]).limit_use});
}

std::vector<Verdict> verdicts_of(const DesignSpace& space, const Goal& goal,
                                 const std::vector<Evaluation>& evaluations) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(evaluations.size());
  for (const Evaluation& evaluation : evaluations)
    verdicts.push_back(judge(space, goal, evaluation));
  return verdicts;
}

std::size_t best_of(const DesignSpace& space, const Goal& goal,
                    const std::vector<Evaluation>& evaluations) {
  const std::vector<Verdict> verdicts = verdicts_of(space, goal, evaluations);
  return static_cast<std::size_t>(std::ranges::min_element(verdicts, &Verdict::before) -
                                  verdicts.begin());
}

void optimise(const DesignSpace& space, const Goal& goal, const DesignSimulator& simulator,
              Count count, Count seed, std::vector<Evaluation>& evaluations) {
  Optimiser optimiser(space, goal, seed, evaluations);
  const std::size_t end = evaluations.size() + static_cast<std::size_t>(count);
  if (space.size() <= static_cast<double>(end)) {
    const std::vector<Levels> rest = optimiser.the_rest();
    for (std::size_t first = 0; first < rest.size(); first += 4 * batch_size)
      evaluate(space, simulator,
               std::span(rest).subspan(first, std::min(4 * batch_size, rest.size() - first)),
               evaluations);
    return;
  }
  while (evaluations.size() < end) {
    std::vector<Levels> designs = optimiser.propose();
    if (designs.empty()) return;
    designs.resize(std::min(designs.size(), end - evaluations.size()));
    evaluate(space, simulator, designs, evaluations);
  }
}

}  // namespace ridgesim
