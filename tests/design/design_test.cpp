#include "api/design.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "api/json.hpp"
#include "api/reloader.hpp"
#include "api/sweep.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

const std::string small_space =
    "job.batch=32 chip.cores.count=64..160:8 chip.memory.stacks=2..7 chip.clock=1..2GHz:0.125 "
    "chip.memory.kind=hbm2e,hbm3";

api::DesignOutcome designed(const std::string& arguments, api::DesignOptions options,
                            const std::string& workloads = "llama-3.1-8b") {
  options.arguments = words_of(arguments);
  std::vector<api::Source> mix;
  for (const std::string& name : words_of(workloads)) mix.push_back(api::workload_source(name));
  return api::design(api::plan_design(api::machine_source("h100-sxm"), mix, options));
}

double value_of(const Summary& row, const char* name) { return Figure(name, "").of(row).value(); }

const Summary& winner(const api::DesignOutcome& outcome) {
  return outcome.points.at(static_cast<std::size_t>(outcome.front.at(0)));
}

/// The most tokens a second among all the feasible points.
double swept_best(const std::string& arguments, const std::string& constraint) {
  const api::SweepOptions options{.arguments = words_of(arguments), .require = {constraint}};
  const api::Sweep sweep = api::plan_sweep({api::machine_source("h100-sxm")},
                                           {api::workload_source("llama-3.1-8b")}, options);
  double best = 0;
  for (const Summary& row : api::sweep(sweep).points) {
    if (row.reason.empty()) best = std::max(best, value_of(row, "tokens_per_s"));
  }
  return best;
}

api::Overrides overrides_of(const Settings& settings) {
  api::Overrides overrides{"job.batch=32"};
  for (const auto& [key, value] : settings) {
    if (key != "job.batch") overrides.push_back(key + "=" += value);
  }
  return overrides;
}

double speed_with(const Settings& settings, const std::string& workload = "llama-3.1-8b") {
  return 1 / api::run(api::load("h100-sxm", workload, overrides_of(settings))).time.value;
}

}  // namespace

TEST_CASE("A design is the best of the full sweep, and so is what a looser limit buys") {
  const api::DesignOutcome outcome =
      designed(small_space, {.require = {"area_mm2<=600"}, .evaluations = 160});
  REQUIRE(outcome.points.size() == 160);
  const double best = swept_best(small_space, "area_mm2<=600");
  CHECK(value_of(winner(outcome), "tokens_per_s") == Approx(best).epsilon(0.002));
  CHECK(value_of(winner(outcome), "area_mm2") <= 600);

  const ConstraintEffect& effect = outcome.explanation.value().constraints.at(0);
  CHECK(effect.binds());
  CHECK(effect.relaxed == Approx(660));
  CHECK(effect.gain == Approx(swept_best(small_space, "area_mm2<=660") / best - 1).margin(0.003));
}

TEST_CASE("A key's reach loses under 1%, and the lead is over the unchanged chip") {
  const api::DesignOutcome outcome = designed(small_space, {.evaluations = 96});
  const Settings best = outcome.plan.space->settings_of(outcome.best().design);
  const std::vector<KeyReach>& reaches = outcome.explanation.value().reach;
  REQUIRE(reaches.size() == best.size());
  for (std::size_t index = 0; index < best.size(); ++index) {
    for (const std::string& end : reaches[index].values) {
      Settings moved = best;
      moved[index].second = end;
      CHECK(speed_with(moved) >= speed_with(best) / 1.0102);
    }
  }
  const Lead& lead = outcome.lead.value();
  CHECK(lead.ratio.value() == Approx(speed_with(best) / speed_with({})));
  CHECK(lead.survives == (lead.interval.low > 1));
}

TEST_CASE("A search follows from its seed, on any number of threads and for any length") {
  const auto designs = [](Count seed, Count count) {
    std::vector<Levels> levels;
    for (const Evaluation& own :
         designed(small_space, {.evaluations = count, .seed = seed, .quick = true}).evaluations)
      levels.push_back(own.design);
    return levels;
  };
  std::vector<Levels> longer = designs(1, 100);
  CHECK(std::set(longer.begin(), longer.end()).size() == 100);
  CHECK(designs(2, 100) != longer);
  const auto one_thread = api::limit_threads(1);
  longer.resize(70);
  CHECK(designs(1, 70) == longer);
}

TEST_CASE("A mix is judged by its weighted geometric mean, and constrained by its worst") {
  const api::DesignOutcome outcome = designed(
      "job.batch=32 chip.memory.stacks=3..6",
      {.require = {"tpot_s<=1s"}, .minimize = {"time_s"}, .weights = {3, 1}, .quick = true},
      "llama-3.2-1b llama-3.1-8b");
  const Settings& best = winner(outcome).settings;
  CHECK(
      1 / value_of(winner(outcome), "time_s") ==
      Approx(std::pow(speed_with(best, "llama-3.2-1b"), 0.75) * std::pow(speed_with(best), 0.25)));
  CHECK(value_of(winner(outcome), "tpot_s") == value_of(outcome.best().runs.at(1), "tpot_s"));
}

TEST_CASE("No design on a front is beaten in both objectives") {
  const api::DesignOutcome outcome = designed(
      small_space,
      {.maximize = {"tokens_per_s"}, .minimize = {"area_mm2"}, .evaluations = 96, .quick = true});
  CHECK(outcome.front.size() > 5);
  for (const Count place : outcome.front) {
    const Summary& own = outcome.points[static_cast<std::size_t>(place)];
    CHECK(std::ranges::none_of(outcome.points, [&](const Summary& other) {
      return other.reason.empty() && value_of(other, "area_mm2") < value_of(own, "area_mm2") &&
             value_of(other, "tokens_per_s") >= value_of(own, "tokens_per_s");
    }));
  }
}

TEST_CASE("With no feasible design, the constraint that is nearest to being met is named") {
  const api::DesignOutcome outcome = designed(
      small_space, {.require = {"chip_cost_usd<=1e5", "area_mm2<=300"}, .evaluations = 64});
  CHECK(outcome.front.empty());
  const NearMiss& miss = outcome.nearest.value();
  CHECK(miss.constraint == "area_mm2<=300");
  CHECK(miss.value.value() > 300);
  CHECK(miss.value.value() < 500);
}

TEST_CASE("A design problem that makes no sense is refused with its cure") {
  CHECK(mentions(error_of([] { designed("job.batch=8", {}); }), "nothing to search"));
  CHECK(mentions(error_of([] { designed("chip.cores.cont=1..9", {}); }), "chip.cores.count"));
  CHECK(mentions(error_of([] { designed(small_space, {.weights = {1, 2}}); }), "one for each"));
  CHECK(mentions(error_of([] { designed(small_space, {.evaluations = 0}); }), "1 to 20,000"));
  CHECK(mentions(error_of([] { designed("2.job.batch=1..4", {}); }), "number them from 1"));
  CHECK(mentions(error_of([] { designed(small_space, {.minimize = {"goodput"}}); }), "goodput"));
}

TEST_CASE("Setting keys in place gives what loading afresh gives") {
  api::Reloader reloader(api::machine_source("dgx-h100"), api::workload_source("llama-3.1-8b"));
  for (const char* keys :
       {"chip.clock=1.2GHz", "chip.clock=1.7GHz", "chip.cores.count=90", "chip.cores.count=140",
        "chip.memory.kind=hbm4", "chip.memory.kind=hbm2e", "job.batch=4 chips=4",
        "job.batch=64 chips=2", "job.kind=train", "job.kind=infer", "model.layers=4",
        "model.layers=9", "", ""}) {
    CAPTURE(keys);
    const auto json = [](const api::Inputs& inputs) { return api::to_json(api::run(inputs)); };
    CHECK(json(reloader.load(words_of(keys))) ==
          json(api::load("dgx-h100", "llama-3.1-8b", words_of(keys))));
  }
  reloader.load({"chip.cores.count=90"});
  CHECK(error_of([&] { reloader.load({"chip.cores.count=-1"}); }) ==
        error_of([] { api::load("dgx-h100", "llama-3.1-8b", {"chip.cores.count=-1"}); }));
}

}  // namespace ridgesim
