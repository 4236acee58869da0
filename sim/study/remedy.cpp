#include "study/remedy.hpp"

#include <algorithm>
#include <ranges>

#include "execute/simulator.hpp"
#include "planning/planner.hpp"

namespace ridgesim {
namespace {

class Remedies {
 public:
  Remedies(const Scenario& scenario, const Result& result) : scenario_(scenario), result_(result) {}

  std::vector<Remedy> find() {
    result_.job.trains() ? for_training() : for_inference();
    more_chips();
    return found_;
  }

 private:
  [[nodiscard]] std::optional<Remedy> attempt(const Settings& settings) const {
    try {
      Scenario trial = changed(scenario_, settings);
      // Only memory matters here, so a server is given the least load that there is.
      if (trial.workload.job.serves()) {
        trial.workload.job.batch = 1;
        trial.workload.job.serving.load = LoadKind::closed_loop;
        trial.workload.job.serving.target = {};
      }
      Simulator simulator(trial.machine, trial.workload, Fidelity::fast);
      const PlanRanking ranking = rank_plans(simulator, trial.workload.plan, 1);
      if (ranking.fits) return Remedy{settings, ranking.best.front().memory};
    } catch (const InputError&) {
      return std::nullopt;  // A change that makes the job impossible is no remedy.
    }
    return std::nullopt;
  }

  bool first_of(const std::vector<Settings>& changes) {
    return std::any_of(changes.begin(), changes.end(), [&](const Settings& settings) {
      const auto remedy = attempt(settings);
      if (remedy) found_.push_back(*remedy);
      return remedy.has_value();
    });
  }

  /// The largest value of a key, below `current`, that fits.
  void largest(const std::string& key, Count current) {
    std::optional<Remedy> best;
    const auto fits = [&](Count value) {
      const auto remedy = attempt({{key, std::to_string(value)}});
      if (remedy) best = remedy;
      return remedy.has_value();
    };
    if (current > 1 && fits(1))
      std::ranges::partition_point(std::views::iota(Count{2}, current), fits);
    if (best) found_.push_back(*best);
  }

  /// Frees the keys that the user fixed.
  [[nodiscard]] Settings open_plan() const {
    OpenPlan plan = scenario_.workload.plan;
    Settings settings;
    for (const Field& field : fields_of(plan)) {
      if (field.range().ends_with("auto") && field.text() != "auto")
        settings.emplace_back("plan." + field.key, "auto");
    }
    return settings;
  }

  void for_training() {
    const OpenPlan& fixed = scenario_.workload.plan;
    std::vector<Settings> smaller;
    for (Count size = fixed.micro_batch.value_or(1) / 2; size >= 1; size /= 2)
      smaller.push_back({{"plan.micro_batch", std::to_string(size)}});
    std::vector<Settings> sharded;
    for (Count stage = fixed.zero.value_or(3) + 1; stage <= 3; ++stage)
      sharded.push_back({{"plan.zero", std::to_string(stage)}});
    first_of(smaller);
    if (result_.plan.pp == 1 || scenario_.machine.software.accepts.sharded_stages)
      first_of(sharded);
    if (fixed.recompute)
      first_of({{{"plan.recompute", "selective"}}, {{"plan.recompute", "full"}}});
    if (fixed.recompute_layers > 0) first_of({{{"plan.recompute_layers", "0"}}});
    if (fixed.schedule > Schedule::interleaved) first_of({{{"plan.schedule", "1f1b"}}});
    if (found_.empty() && !open_plan().empty()) first_of({open_plan()});
  }

  void for_inference() {
    if (!open_plan().empty()) first_of({open_plan()});
    const Batching& batching = scenario_.machine.software.batching;
    if (result_.job.serves() && batching.cache_share == 0) {
      const std::string key = "software.batching.memory_share";
      first_of({{{key, "0.9"}}, {{key, "0.95"}}});
    }
    if (!result_.job.serves()) largest("job.batch", result_.job.batch.value_or(1));
    if (found_.empty() && !result_.imported_graph) largest("job.input_len", result_.job.input_len);
    first_of(
        {{{"job.kv_dtype", "fp8"}}, {{"job.weight_dtype", "fp8"}}, {{"job.weight_dtype", "int4"}}});
  }

  void more_chips() {
    constexpr Count most_growth = 4096;
    std::vector<Settings> larger;
    const Count chips = scenario_.machine.chips;
    const Bytes state = result_.memory[MemoryKind::weights] + result_.memory[MemoryKind::optimizer];
    for (Count growth = 2; growth <= most_growth; growth *= 2) {
      if (state / real(growth) > result_.capacity) continue;
      const Settings more{{"chips", std::to_string(chips * growth)}};
      Settings replanned = open_plan();
      replanned.insert(replanned.begin(), more.front());
      larger.push_back(more);
      if (replanned.size() > 1) larger.push_back(replanned);
      // Each try is a search, and if this much more does not help, the trouble is not the state.
      constexpr std::size_t most_tries = 8;
      if (larger.size() >= most_tries) break;
    }
    if (!first_of(larger)) return;
    // A size between this and half of it may do, in whole nodes.
    Settings settings = found_.back().settings;
    const Count doubled = std::stoll(settings.front().second);
    const Network& network = scenario_.machine.network;
    const Count node =
        network.front().size > 0 && doubled > network.front().size ? network.front().size : 1;
    for (const Count eighths : {5, 6, 7}) {
      if (doubled * eighths % (8 * node) != 0) continue;
      settings.front().second = std::to_string(doubled * eighths / 8);
      if (const auto fewer = attempt(settings)) {
        found_.back() = *fewer;
        return;
      }
    }
  }

  const Scenario& scenario_;
  const Result& result_;
  std::vector<Remedy> found_;
};

}  // namespace

std::vector<Remedy> find_remedies(const Scenario& scenario, const Result& oversized) {
  return Remedies(scenario, oversized).find();
}

}  // namespace ridgesim
