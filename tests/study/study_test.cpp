#include <fmt/format.h>

#include "api/measure.hpp"
#include "execute/simulator.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("Pruned search finds what exhaustive search finds") {
  for (const auto& [model, keys] : {std::pair("llama-2-13b", "chips=16 job.batch=64"),
                                    {"mixtral-8x7b", "chips=32 job.batch=32 software=ideal"}}) {
    const api::Inputs inputs =
        api::load("h100-sxm", model, words_of(std::string("job.kind=train ") + keys));
    Simulator simulator(inputs.scenario.machine, inputs.scenario.workload, Fidelity::fast);
    const PlanRanking pruned = rank_plans(simulator, {}, 5);
    const PlanRanking every = rank_plans(simulator, {}, 5, false);
    CHECK(pruned.simulated < every.simulated / 2);
    for (std::size_t i = 0; i < 5; ++i) CHECK(pruned.best.at(i).time == every.best.at(i).time);
    CHECK(api::run(inputs).time.value == Approx(every.best.front().time.value));
  }
}

TEST_CASE("Scaling keeps or grows the batch and plans again where it must") {
  const api::Inputs inputs = api::load("llama3-cluster", "llama-3.1-405b-pretrain");
  const Scaling strong = api::scale(inputs, "8,192,4096,16384", false);
  CHECK_FALSE(strong.points[0].speedup);
  CHECK(strong.points[1].replanned);
  const Scaling kept = api::scale(inputs, "4096,16384", false);
  CHECK(kept.points[1].result->time == api::run(inputs).time);
  // Four times the chips on the same batch are faster, but pay more for bubbles and the network.
  CHECK(*kept.points[1].speedup > 1);
  CHECK(*kept.points[1].speedup < 4);
  const Scaling weak = api::scale(inputs, "4096,16384", true);
  CHECK(weak.points[1].result->job.batch == 4 * 2048);
  CHECK(*weak.points[1].efficiency > *kept.points[1].efficiency);
}

TEST_CASE("Replicas that exchange nothing scale perfectly") {
  // Each chip serves four sequences on its own, so four chips do four times the work in one time.
  const api::Inputs inputs =
      api::load("dgx-h100", "llama-3.2-1b", words_of("chips=1 job.batch=4 plan.tp=1 plan.pp=1"));
  const Scaling weak = api::scale(inputs, "1,4", true);
  CHECK(*weak.points[1].speedup == within(4, 0.01));
  CHECK(*weak.points[1].efficiency == within(1, 0.01));
}

TEST_CASE("Validation predicts from the row alone and drops none") {
  const Scratch scratch;
  const std::string path = scratch.write(
      "t.csv",
      "id,grade,chip,dtype,m,n,k,time_us,mood\n"
      "a,A,h100-sxm,bf16,512,512,512,5,fine\nb,B,h100-sxm,bf16,512,512,512,500,\n"
      "c,A,h100-sxm,bf16,512,512,512,,\nd,A,h100-sxm,fp4,1,1,1,1,\ne,A,h101,bf16,1,1,1,1,\n");
  const api::ValidationReport report = api::validate(path);
  const double expected = ask("h100-sxm", "gemm", "m=512 n=512 k=512").time.value * 1e6;
  for (std::size_t i = 0; i < 3; ++i) CHECK(*report.predictions[i].value == Approx(expected));
  CHECK_FALSE(report.predictions[2].error);
  CHECK(report.unpredicted == 2);
  CHECK(mentions(report.predictions[3].note, "cannot compute in fp4"));
  CHECK(report.summaries.front().mean == Approx(std::abs(expected / 5 - 1)));
  CHECK(mentions(report.notices.at(0), "mood"));
}

TEST_CASE("Calibration recovers the constants that made the timings") {
  const Scratch scratch;
  std::string table = "chip,m,n,k,time_us\n";
  Draws draws(7);
  for (int i = 0; i < 40; ++i) {
    const double n = draws.size(512, 32768);
    const Answer timed =
        ask("h100-sxm", "gemm",
            fmt::format("m=4 n={} k=4096 chip.memory.efficiency=0.7 chip.kernel_latency=9us", n));
    table += fmt::format("h100-sxm,4,{},4096,{}\n", n, timed.time.value * 1e6);
  }
  const api::Calibration fit =
      api::calibrate({.files = {scratch.write("t.csv", table)},
                      .keys = {"chip.memory.efficiency", "chip.kernel_latency"}});
  CHECK(fit.held_after.rows == 8);
  CHECK(fit.held_after.mean < 0.005);
  const Chip chip = api::load_machine(scratch.write("fitted.yaml", fit.yaml)).chip;
  CHECK(chip.memory.efficiency == within(0.7, 0.01));
  CHECK(chip.kernel_latency.value == within(9e-6, 0.02));
  CHECK(mentions(
      error_of([&] { api::calibrate({.files = {scratch.path("t.csv")}, .keys = {"chip.clock"}}); }),
      "cannot be calibrated"));
}

}  // namespace ridgesim
