#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/goodput.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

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

TEST_CASE("A long step is extrapolated to what every task would give") {
  // In the second, the last stage is the busiest but takes many rounds to become the limit.
  for (const auto& [machine, model, keys] :
       {std::tuple("dgx-h100", "llama-3.1-8b",
                   "chips=16 job.batch=402 plan.tp=2 plan.vpp=3 plan.zero=3"),
        {"tpu-v5p-pod", "deepseek-v3",
         "chips=128 job.batch=512 job.seq_len=2048 plan.tp=8 plan.vpp=2 plan.ep=4 plan.zero=1"},
        {"dgx-h100", "llama-3.1-8b",
         "chips=8 job.batch=404 plan.tp=1 plan.schedule=dualpipe plan.zero=1"}}) {
    const api::Inputs inputs = api::load(
        machine, model,
        words_of(
            std::string("job.kind=train plan.pp=4 plan.micro_batch=1 plan.recompute=selective ") +
            keys));
    Trace trace;
    INFO(keys);
    CHECK(api::run(inputs).time.value ==
          within(api::run(inputs, {.trace = &trace}).time.value, 2e-3));
    CHECK(trace.spans.size() > std::size_t{128} * 4 * 2);
  }
}

TEST_CASE("A trace ends when its run does and no two spans of a track overlap") {
  for (const auto& [machine, workload, keys] :
       {std::tuple("llama3-cluster", "llama-3.1-405b-pretrain", ""),
        {"dgx-h100", "llama-3.2-1b", "job.kind=train job.batch=16 plan.pp=2 plan.tp=2 plan.zero=3"},
        {"dgx-h100", "qwen3-30b-a3b",
         "job.kind=train job.batch=16 plan.pp=2 plan.ep=4 plan.schedule=dualpipe"},
        {"dgx-h100", "llama-3.1-8b", "job.batch=64 plan.pp=4"},
        {"dgx-h100", "llama-3.1-8b", "job.kind=serve job.batch=4 plan.tp=8"},
        {"dgx-h100", "parallel-layer", "job.steps=3"}}) {
    Trace trace;
    const Result result =
        api::run(api::load(machine, workload, words_of(keys)), {.trace = &trace, .curve = false});
    INFO(workload << " " << keys);
    std::ranges::stable_sort(trace.spans, {}, &Trace::Span::start);
    std::map<std::pair<std::string, std::string>, Seconds> ends;
    Seconds last;
    Seconds last_on_a_stage;
    bool overlaps = false;
    for (const Trace::Span& span : trace.spans) {
      Seconds& end = ends[{span.group, span.track}];
      overlaps |= span.start < end * (1 - 1e-9);
      end = span.start + span.duration;
      last = std::max(last, end);
      if (span.group.starts_with("stage")) last_on_a_stage = std::max(last_on_a_stage, end);
    }
    CHECK_FALSE(overlaps);
    CHECK(last.value == within(result.time.value, 1e-9));
    if (result.plan.pp > 1) CHECK(last_on_a_stage.value == within(result.time.value, 1e-9));
  }
}

TEST_CASE("Llama 3.1 405B fits under Meta's plan and its ladder starts at the spec sheet") {
  const Result result = run("llama3-cluster", "llama-3.1-405b-pretrain");
  CHECK(result.fits());
  CHECK(result.plan.dp == 128);
  CHECK(result.gap[0].flops_per_chip.value == within(1979e12, 1e-3));
  CHECK(result.gap[1].flops_per_chip.value == within(989e12, 1e-3));
  // PaLM counts 6 FLOPs a token for each weight but the embedding's, and 12 x layers x width x
  // length.
  const double per_token =
      6 * (405'853'388'800.0 - 128'256.0 * 16'384) + 12.0 * 126 * 16'384 * 8192;
  CHECK(result.palm_flops_per_chip.value * 16'384 == within(per_token * result.tokens_per_s, 1e-4));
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

TEST_CASE("Each optimizer has its own state and its own update") {
  const auto step = [](const std::string& keys) {
    return run("h200-sxm", "llama-3.2-1b", "job.kind=train job.batch=1 software=ideal " + keys);
  };
  const double all = 1'235'814'400;
  const double matrices = 16 * (2 * 2048.0 * 2048 + 2 * 2048 * 512 + 3 * 2048 * 8192);
  const Result adam = step("");
  const Result narrow = step("job.optimizer=adam-8bit");
  const Result muon = step("job.optimizer=muon");
  CHECK(adam.memory[MemoryKind::optimizer].value == Approx(12 * all));
  CHECK(narrow.memory[MemoryKind::optimizer].value == Approx((6 + 8.0 / 256) * all));
  CHECK(muon.memory[MemoryKind::optimizer].value == Approx(8 * matrices + 12 * (all - matrices)));
  // Weights that are in fp32 already need no master copy.
  CHECK(step("job.dtype=fp32").memory[MemoryKind::optimizer].value == Approx(8 * all));

  // With the norm's read of the gradient, Adam moves 34 bytes a parameter and 8-bit Adam 22.
  CHECK(rung(narrow, "optimizer") / rung(adam, "optimizer") == within(22.0 / 34, 0.03));
  // Five steps of 4 a a b + 2 a a a FLOPs for each matrix of a by b, with a the shorter side.
  const auto newton_schulz = [](double a, double b) { return 5 * (4 * a * a * b + 2 * a * a * a); };
  const auto op = std::ranges::find(muon.ops, "muon_orthogonalise", &OpCost::name);
  REQUIRE(op != muon.ops.end());
  CHECK(op->flops.value * op->count ==
        Approx(16 * (2 * newton_schulz(2048, 2048) + 2 * newton_schulz(512, 2048) +
                     3 * newton_schulz(2048, 8192))));
  CHECK(muon.flops_per_chip * muon.time / (adam.flops_per_chip * adam.time) == Approx(1));
}

TEST_CASE("DualPipe holds two chunks a stage and shortens the bubble") {
  const auto step = [](const std::string& keys) {
    return run(
        "dgx-h100", "llama-2-7b",
        "job.kind=train job.batch=16 plan.pp=8 plan.micro_batch=1 plan.recompute=none " + keys);
  };
  const Result plain = step("plan.schedule=1f1b");
  const Result dual = step("plan.schedule=dualpipe");
  // Four layers and either the embedding or the head, twice.
  CHECK(dual.memory[MemoryKind::weights] / plain.memory[MemoryKind::weights] == within(2, 1e-4));
  CHECK(rung(dual, "bubble") < rung(plain, "bubble") / 2);
  CHECK(rung(plain, "data_parallel") == 0);
  CHECK(rung(dual, "data_parallel") > 0);
  CHECK(mentions(
      error_of([&] { step("plan.schedule=dualpipe plan.dp=1 chips=8 job.seq_len=64 plan.vpp=2"); }),
      "plan.vpp"));
  CHECK(mentions(error_of([] {
                   run("dgx-h100", "llama-2-7b",
                       "job.kind=train job.batch=8 plan.pp=8 plan.schedule=dualpipe");
                 }),
                 "at least 2 x pp (16)"));
}

TEST_CASE("A ring holds two blocks of keys, and passes only those within the window") {
  const Result huge =
      run("dgx-h100", "llama-3.1-8b", "chips=32 job.input_len=8000000 job.output_len=1 plan.cp=32");
  CHECK(huge.memory.sum() < huge.capacity);
  const auto passing = [](const std::string& keys) {
    return rung(run("dgx-h100", "mistral-7b",
                    "chips=16 job.input_len=262144 job.output_len=1 plan.cp=16 "
                    "software.overlap.context=false " +
                        keys),
                "context_parallel");
  };
  CHECK(passing("") < passing("model.window=0") / 10);
}

TEST_CASE("A long prompt's plan may share its sequence") {
  const std::string job = "job.batch=1 job.input_len=128000 job.output_len=4 ";
  CHECK(run("dgx-h100", "llama-3.1-8b", job).time <=
        run("dgx-h100", "llama-3.1-8b", job + "plan.cp=8").time);
}

TEST_CASE("Context ranks exchange the tokens of a scan") {
  CHECK(rung(run("dgx-h100", "llama-3.1-8b",
                 "model.mixers=recurrent model.recurrent.heads=32 job.kind=train job.batch=1 "
                 "job.seq_len=65536 plan.cp=8"),
             "context_parallel") > 0);
}

TEST_CASE("Recomputing never adds memory, and passes over frozen layers") {
  const auto activations = [](const std::string& keys) {
    return run("dgx-h100", "llama-3.1-8b",
               "job.kind=train job.batch=16 plan.tp=1 plan.cp=1 plan.vpp=1 plan.micro_batch=1 " +
                   keys)
        .memory[MemoryKind::activations];
  };
  const std::string split = "plan.pp=8 plan.schedule=zero-bubble plan.recompute=";
  CHECK(activations(split + "full") <= activations(split + "none"));
  const std::string frozen = "plan.pp=1 plan.zero=1 job.frozen_layers=16 plan.recompute=full";
  CHECK(activations(frozen + " plan.recompute_layers=16") == activations(frozen));
}

TEST_CASE("Gradients are as wide as the values that they come from") {
  const Result result =
      run("h100-sxm", "llama-2-7b",
          "model.layers=2 job.kind=train job.batch=1 job.dtype=fp32 software=torch");
  CHECK(result.memory[MemoryKind::gradients] == result.memory[MemoryKind::weights]);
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
