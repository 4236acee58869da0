#include "api/sweep.hpp"
#include "base/format.hpp"
#include "study/uncertainty.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

using enum IntervalMetric;

double spread_of(const Result& result, IntervalMetric metric = time_s) {
  return result.interval[metric].value().high / result.interval[metric].value().low;
}

/// Every prediction is within this factor, wherever it is.
Intervals within_factor(double factor, const api::Inputs& inputs, const Result& result) {
  Evidence evidence;
  for (ByDoubt& widths : evidence.widths.values) widths[Doubt::base] = std::log(factor);
  return intervals_of(evidence, inputs.scenario, result);
}

Comparison compared(const std::string& a, const std::string& b, const std::string& keys) {
  return api::compare(api::load_sides(api::machine_source(a), api::machine_source(b),
                                      api::workload_source("llama-3.1-8b"), words_of(keys)));
}

}  // namespace

TEST_CASE("Every interval is finite and holds its prediction") {
  const std::string serve = "job.kind=serve job.requests=50 ";
  for (const Result& result :
       {run("dgx-h100", "llama-3.1-8b", "job.kind=train job.tokens=1e12"),
        run("dgx-b200", "mixtral-8x7b", "job.dtype=fp4 job.output_len=1"),
        run("h100-sxm", "llama-3.1-8b", "software=ideal job.sparse=true chip.power.limit=0W"),
        run("h100-sxm", "llama-3.1-405b"), run("groq-lpu", "llama-3.2-1b"),
        run("xeon-8480", "bert-large", "job.input_len=128"), run("dgx-h100", "parallel-layer"),
        run("h100-sxm", "llama-3.1-8b", serve + "job.rate=1"),
        run("h100-sxm", "llama-3.1-8b", serve + "job.rate=1000"),
        run("h100-sxm", "llama-3.1-8b", serve + "job.target.tpot=1us")}) {
    const Summary row = summary_of({{}, result, ""}, {});
    for (const IntervalMetric metric : all<IntervalMetric>()) {
      INFO(result.workload << " on " << result.machine << ": " << name(metric));
      const auto value = Figure(std::string(name(metric)), "").of(row);
      const auto& interval = result.interval[metric];
      REQUIRE(interval.has_value() == value.has_value());
      if (!value) continue;
      CHECK(interval->low >= 0);
      CHECK(interval->contains(*value));
      CHECK(std::isfinite(interval->high));
    }
  }
}

TEST_CASE("An interval widens with distance from the evidence") {
  const auto step = [](const std::string& machine, const std::string& keys) {
    return spread_of(
        run(machine, "llama-3.2-1b", "job.kind=train plan.tp=1 plan.pp=1 plan.cp=1 " + keys));
  };
  const double measured = step("h100-sxm", "");
  CHECK(measured > 1);
  CHECK(step("h100-sxm", "chip.name=mine") == Approx(measured));
  CHECK(step("h200-sxm", "") > measured);
  CHECK(step("h100-sxm", "chip.memory.stacks=10") > step("h100-sxm", "chip.memory.stacks=6"));
  CHECK(step("h100-sxm", "chip.memory.stacks=6") > measured);
  CHECK(step("h100-sxm", "chip.family=unheard-of") > measured);
  CHECK(step("h100-sxm", "software.name=mine") > measured);
  CHECK(step("h100-sxm", "job.dtype=tf32") > measured);
  CHECK(step("h100-sxm", "chips=262144 job.batch=262144") > measured);
}

TEST_CASE("No interval lets a chip pass its peak or its power limit") {
  const api::Inputs inputs = api::load("h100-sxm", "llama-3.2-1b", {"job.kind=train"});
  const Result result = api::run(inputs);
  const Intervals wide = within_factor(100, inputs, result);
  CHECK(wide[mfu]->high == Approx(1));
  CHECK(wide[mfu]->low == Approx(result.mfu() / 100));
  CHECK(wide[time_s]->low == Approx(result.time.value * result.mfu()));
  CHECK(wide[chip_power_w]->high == 700);
  CHECK(chip_power_interval(Watts{600}, Watts{}, std::log(2)).high == Approx(1200));
  // A lone short kernel may draw more than the limit.
  CHECK(chip_power_interval(Watts{720}, Watts{700}, std::log(2)).high == 720);
}

TEST_CASE("Throughput that follows the arrivals is in doubt only near the server's capacity") {
  const api::Inputs inputs =
      api::load("h100-sxm", "llama-3.1-8b", words_of("job.kind=serve job.rate=5 job.requests=500"));
  const Result result = api::run(inputs);
  const double capacity = result.serving->saturation->requests_per_s;
  REQUIRE(capacity > 10);
  // The arrivals take about 100 s, and a request stays for about one.
  const Intervals near = within_factor(1.5, inputs, result);
  CHECK(near[tokens_per_s]->low == within(result.tokens_per_s, 0.02));
  CHECK(near[tokens_per_s]->high == within(result.tokens_per_s, 0.02));
  CHECK(near[tpot_s]->high == Approx(1.5 * result.tpot->value));
  // A machine that is 20 times slower needs 20 times as long as this one at its capacity.
  const Intervals far = within_factor(20, inputs, result);
  CHECK(far[time_s]->high ==
        Approx(20 * result.time.value * result.serving->requests_per_s / capacity));
  CHECK(far[ttft_s]->high > 20 * result.ttft->value + 1);
}

TEST_CASE("A comparison says whether its ratio is within the uncertainty") {
  const Comparison same = compared("trainium2", "trainium2", "");
  CHECK(same.interval->total == Interval{1, 1});
  CHECK(same.interval->per_watt == Interval{1, 1});
  CHECK(same.within_uncertainty());

  // Each side may be far off, but both in much the same way.
  const Comparison memory = compared("gaudi2", "gaudi2", "chip.memory.stacks=5,6");
  CHECK(memory.interval->total.high / memory.interval->total.low < spread_of(memory.a));
  // Decode is bound by memory, so a larger batch gains much and more cores gain little.
  CHECK_FALSE(compared("h100-sxm", "h100-sxm", "job.batch=1,16").within_uncertainty());
  CHECK(compared("h100-sxm", "h100-sxm", "chip.cores.count=132,264").within_uncertainty());
  CHECK_FALSE(compared("h100-sxm", "h100-sxm", "job.batch=1,100000").interval);
}

TEST_CASE("A sweep's points have the intervals of their runs, wherever they come from") {
  const api::Sweep sweep =
      api::plan_sweep({api::machine_source("h100-sxm")}, {api::workload_source("llama-3.1-8b")},
                      {.arguments = {"chip.memory.stacks=5,8"}});
  const Intervals expected = run("h100-sxm", "llama-3.1-8b", "chip.memory.stacks=8").interval;
  REQUIRE(expected[time_s]);
  const Scratch scratch;
  const api::SweepHooks hooks{.database = scratch.path("r.db")};
  CHECK(api::sweep(sweep, hooks).points.at(1).interval == expected);
  const api::SweepOutcome resumed = api::sweep(sweep, hooks);
  CHECK(resumed.resumed == 2);
  CHECK(resumed.points.at(1).interval == expected);

  const auto worker = api::unpack_sweeper(api::pack(sweep.sweeper->space()));
  const Count place = 1;
  CHECK(api::unpack_points({api::evaluate_packed(*worker, {&place, 1})}).at(0).interval ==
        expected);
}

TEST_CASE("The trust line leads with the error on rows left out of the calibration") {
  const Trust trust = run("dgx-h100", "llama-3.1-8b", "job.kind=train").trust;
  CHECK(trust.text.starts_with(percent(trust.error.value()) + " mean error on "));
  CHECK(trust.text.find("left out of the calibration") < trust.text.find("h100-sxm"));
}

}  // namespace ridgesim
