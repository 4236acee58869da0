#include <fmt/format.h>

#include "analysis/goodput.hpp"
#include "schedule/pipeline.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

/// Equal chunks whose forward pass takes 1 s and backward pass 2 s, with free communication.
struct EvenPipeline {
  Plan plan = single_chip_plan();
  BlockLayout layout;
  std::vector<BlockTimes> blocks{1};

  EvenPipeline(Count stages, Count chunks, Schedule schedule) {
    plan.pp = stages;
    plan.vpp = chunks;
    plan.schedule = schedule;
    layout.chunks.assign(static_cast<std::size_t>(stages * chunks), {{0, 1}});
    const double deferred = schedule == Schedule::zero_bubble ? 1 : 0;
    blocks[0].compute = {{Seconds{1}, Seconds{2 - deferred}, Seconds{deferred}}};
  }
  [[nodiscard]] Pipeline pipeline() const { return {plan, layout, blocks, true, {}, {}}; }
  /// Idle time over work.
  [[nodiscard]] double bubble(Count micro_batches) const {
    return run_pipeline(pipeline(), micro_batches).with_data.value /
               real(3 * micro_batches * plan.vpp) -
           1;
  }
};

void check_ladder(const Account& account) {
  Seconds total;
  for (std::size_t i = 0; i < account.gap.size(); ++i) {
    total += account.gap[i].time;
    INFO(account.gap[i].cause);
    if (i > 0)
      CHECK(account.gap[i].flops_per_chip <= account.gap[i - 1].flops_per_chip * (1 + 1e-12));
  }
  CHECK(total.value == within(account.time.value, 1e-9));
  CHECK(account.gap.back().flops_per_chip.value == within(account.flops_per_chip.value, 1e-9));
  CHECK(account.time_by_bound.sum() == Approx(1));
}

}  // namespace

TEST_CASE("The bubble is the textbook's") {
  for (const Count p : {2, 4, 16}) {
    for (const Count m : {p, 3 * p, 100 * p}) {
      const double textbook = real(p - 1) / real(m);
      for (const Count v : {1, 2, 8})
        CHECK(EvenPipeline(p, v, Schedule::interleaved).bubble(m) == Approx(textbook / real(v)));
      CHECK(EvenPipeline(p, 1, Schedule::gpipe).bubble(m) == Approx(textbook));
      // ZB-H1 leaves (p - 1)(F + B - W), a third.
      CHECK(EvenPipeline(p, 1, Schedule::zero_bubble).bubble(m) == Approx(textbook / 3));
    }
  }
}

TEST_CASE("No count of micro-batches stalls a schedule") {
  for (const Schedule schedule : all<Schedule>()) {
    for (Count p = 2; p <= 7; ++p) {
      for (Count m = 1; m <= 5 * p; ++m) {
        for (const Count v : {1, 2, 3}) REQUIRE(EvenPipeline(p, v, schedule).bubble(m) > 0);
      }
    }
  }
}

TEST_CASE("A schedule that stalls says what waits on what") {
  const EvenPipeline even(2, 1, Schedule::one_f_one_b);
  std::vector orders{stage_order(even.plan, 1, 0), stage_order(even.plan, 1, 1)};
  std::swap(orders[0][0], orders[0][1]);
  try {
    run_orders(even.pipeline(), orders, 1);
    FAIL("it ran");
  } catch (const std::logic_error& error) {
    CHECK(mentions(error.what(),
                   "stage 1: forward of micro-batch 0 in chunk 1 waits on forward of micro-batch 0 "
                   "in chunk 0"));
  }
}

TEST_CASE("A long step is extrapolated to what every task would give") {
  const api::Inputs inputs =
      api::load("dgx-h100", "llama-3.1-8b",
                words_of("chips=16 job.kind=train job.batch=402 plan.tp=2 plan.pp=4 plan.vpp=3 "
                         "plan.zero=3 plan.micro_batch=1"));
  Trace trace;
  CHECK(api::run(inputs).time.value ==
        within(api::run(inputs, {.trace = &trace}).time.value, 2e-3));
  CHECK(trace.spans.size() > std::size_t{201} * 12 * 2);
}

TEST_CASE("Llama 3.1 405B trains as Meta measured and fits") {
  const Result result = run("llama3-cluster", "llama-3.1-405b-pretrain");
  CHECK(result.time.value == within(6.75, 0.10));
  CHECK(result.fits());
  CHECK(result.plan.dp == 128);
  CHECK(result.gap[0].flops_per_chip.value == within(1979e12, 1e-3));
  CHECK(result.gap[1].flops_per_chip.value == within(989e12, 1e-3));
  CHECK(result.mfu_palm() == Approx(result.palm_flops_per_chip / result.gap[1].flops_per_chip));
  check_ladder(result);
  const Result half = run("llama3-cluster", "llama-3.1-405b-pretrain", "chips=8192");
  CHECK(half.fits());
  CHECK(half.mfu() > result.mfu());
}

TEST_CASE("The rungs add up for any plan") {
  Draws draws(6);
  for (int i = 0; i < 60; ++i) {
    const std::string keys = fmt::format(
        "chips=64 job.kind=train job.batch=128 plan.micro_batch=1 plan.tp={} plan.cp={} plan.pp=4 "
        "plan.vpp={} plan.zero={} "
        "plan.recompute={} plan.schedule={} software={} job.dtype={} job.expert_imbalance=1.3",
        draws.pick({1, 2, 4}), draws.pick({1, 2}), draws.pick({1, 3}), draws.pick({0, 1, 2, 3}),
        draws.pick({"none", "selective", "full"}), draws.pick({"1f1b", "gpipe", "zero-bubble"}),
        draws.pick({"megatron", "megatron-2022", "torch", "ideal"}), draws.pick({"bf16", "fp8"}));
    INFO(keys);
    check_ladder(run(draws.pick({"h100-sxm", "b200", "tpu-v6e"}),
                     draws.pick({"llama-3.1-8b", "qwen3-30b-a3b", "bert-large"}), keys));
  }
}

TEST_CASE("Each kind of parallelism is charged to its own rung") {
  const std::string job =
      "chips=16 job.kind=train job.batch=16 plan.micro_batch=1 software=torch plan.tp=1 plan.pp=1 "
      "plan.cp=1 plan.ep=1";
  for (const auto& [key, cause] : {std::pair("plan.tp=1", "tensor_parallel"),
                                   {"plan.cp=1", "context_parallel"},
                                   {"plan.pp=1", "pipeline_parallel"},
                                   {"plan.ep=1", "expert_parallel"}}) {
    std::string keys = job;
    keys.insert(keys.find(key) + std::string(key).size(), "6");
    CHECK(rung(run("dgx-h100", "qwen3-30b-a3b", job), cause) == 0);
    CHECK(rung(run("dgx-h100", "qwen3-30b-a3b", keys), cause) > 0);
  }
}

TEST_CASE("Overlap comes out of the schedule") {
  const auto exposed = [](const std::string& keys, const char* cause) {
    return rung(run("dgx-h100", "llama-3.1-8b",
                    "chips=32 job.kind=train job.batch=32 plan.tp=4 plan.pp=1 plan.zero=1 "
                    "plan.micro_batch=4 software=ideal " +
                        keys),
                cause);
  };
  CHECK(exposed("", "data_parallel") < exposed("software.overlap.data=false", "data_parallel") / 2);
  CHECK(exposed("", "tensor_parallel") <
        exposed("software.overlap.tensor=false", "tensor_parallel") / 2);
  CHECK(exposed("", "tensor_parallel") <
        exposed("software.overlap.core_share=0.3", "tensor_parallel"));
}

TEST_CASE("Data-parallel traffic crosses nodes and the optimizer runs once") {
  const std::string plan =
      "chips=16 job.kind=train plan.tp=8 plan.dp=2 plan.zero=0 plan.micro_batch=1 "
      "plan.recompute=none software=ideal software.overlap.data=false";
  const Result few = run("dgx-h100", "llama-2-7b", plan + " job.batch=2");
  // Each rank sends its 16-bit gradients once, at 400 Gb/s.
  CHECK(rung(few, "data_parallel") >= 6'738'415'616.0 * 2 / 8 / 50e9);
  CHECK(rung(run("dgx-h100", "llama-2-7b", plan + " job.batch=256"), "optimizer") ==
        Approx(rung(few, "optimizer")));
}

TEST_CASE("Tensor parallelism across nodes loses far more than inside a rack") {
  const auto lost = [](const char* machine) {
    const Result result = run(machine, "llama-3.1-70b",
                              "chip=h100-sxm chips=16 job.kind=train job.batch=16 plan.tp=16 "
                              "plan.micro_batch=1 plan.recompute=none");
    return rung(result, "tensor_parallel") / result.time.value;
  };
  CHECK(lost("dgx-h100") > 1.5 * lost("gb200-nvl72"));
}

TEST_CASE("The best checkpoint interval is Young's when failures are rare") {
  Machine machine;
  machine.chips = 100;
  machine.reliability = {Seconds{1e10}, Seconds{0}, BytesPerSecond{1e9}, BytesPerSecond{1e12}};
  const Goodput best = goodput_of(machine, Bytes{1e12}, {});
  CHECK(best.checkpoint_time.value == 10);
  const double young = std::sqrt(2 * 10 * 1e8);
  CHECK(best.checkpoint_interval.value == within(young, 0.02));
  CHECK(1 - best.share == within(2 * 10 / young, 0.02));
  CHECK(goodput_of(machine, Bytes{1e12}, Seconds{100}).share == within(100.0 / 110, 1e-4));
  const Result result = run("llama3-cluster", "llama-3.1-405b-pretrain");
  CHECK(result.whole_run->time.value ==
        within(15.6e12 / result.tokens_per_s / result.goodput->share, 1e-5));
}

}  // namespace ridgesim
