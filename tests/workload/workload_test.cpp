#include "graph/operators.hpp"
#include "support/testing.hpp"
#include "workload/ranks.hpp"

namespace ridgesim {
namespace {

const std::string one_stage = " job.kind=train plan.micro_batch=1 plan.recompute=none plan.vpp=1";

const OpCost& op_named(const Result& result, const std::string& name, Phase phase) {
  const auto found = std::find_if(result.ops.begin(), result.ops.end(), [&](const OpCost& op) {
    return op.name == name && op.phase == phase;
  });
  REQUIRE(found != result.ops.end());
  return *found;
}

}  // namespace

TEST_CASE("Presets have their published sizes") {
  const auto size = [](const char* name) { return model_size(api::load_workload(name).model); };
  CHECK(size("llama-3.1-405b").parameters == 405'853'388'800);
  CHECK(size("llama-3.2-1b").parameters == 1'235'814'400);
  CHECK(size("deepseek-v3").parameters == within(671'026'404'352, 1e-6));
  CHECK(size("deepseek-v3").active_parameters == within(37'552'282'624, 1e-6));
  CHECK(size("moe-1.8t").parameters == within(1.8e12, 0.02));
  CHECK(size("llama-3.1-8b").kv_per_token.value == 131'072);
  CHECK(size("gpt-oss-20b").kv_per_token.value == 49'152);
  CHECK(size("deepseek-v3").kv_per_token.value == 61 * (512 + 64) * 2);
}

TEST_CASE("The lookup has no FLOPs and a tied head has all of its own") {
  const Result result = run("h100-sxm", "llama-3.2-1b");
  CHECK(op_named(result, "embedding", Phase::decode).flops.value == 0);
  CHECK(op_named(result, "head", Phase::decode).flops.value == 525'336'576);
}

TEST_CASE("Only the active experts count and each has its own width") {
  const Result result = run("dgx-h100", "qwen3-30b-a3b",
                            "job.seq_len=8192 plan.ep=8 plan.tp=1 plan.pp=1 plan.cp=1" + one_stage);
  CHECK(result.palm_flops_per_chip.value * 8 / result.tokens_per_s == within(37.58e9, 1e-3));
  const auto parameters = [](const std::string& experts) {
    return model_size(api::load_workload("deepseek-v3", {"model.experts=" + experts}).model)
        .parameters;
  };
  // One more expert, and its row of the router, in each of 58 layers.
  CHECK((parameters("257") - parameters("256")) / 58 == 44'040'192 + 7168);
  const Result oss = run("h100-sxm", "gpt-oss-20b");
  CHECK((op_named(oss, "experts_up", Phase::decode).flops +
         op_named(oss, "experts_down", Phase::decode).flops)
                .value /
            4 ==
        Approx(49'766'400));
  CHECK(touched_experts(8, 2, 3) == 4.625);
  CHECK(touched_experts(256, 8, 32) == within(163.3, 1e-3));
}

TEST_CASE("Needed FLOPs do not depend on the plan") {
  const auto flops = [](const char* model, const std::string& plan) {
    const Result result =
        run("dgx-h100", model, "chips=48 job.kind=train job.batch=48 plan.micro_batch=1 " + plan);
    return (result.flops_per_chip * result.time).value;
  };
  for (const char* model : {"llama-3.1-8b", "deepseek-v3"}) {
    const double plain =
        flops(model, "plan.tp=1 plan.cp=1 plan.pp=1 plan.ep=1 plan.recompute=none");
    CHECK(flops(model, "plan.tp=3 plan.cp=2 plan.pp=4 plan.recompute=full") == within(plain, 1e-9));
    CHECK(flops(model,
                "plan.tp=16 plan.pp=3 plan.sequence_parallel=false plan.schedule=zero-bubble "
                "software=megatron-2022") == within(plain, 1e-9));
    CHECK(flops(model, "plan.tp=2 plan.cp=4 plan.pp=2 plan.cp_method=all-to-all software=torch") ==
          within(plain, 1e-9));
    CHECK(flops(model, "plan.tp=8 plan.pp=1 job.lora_rank=8") ==
          within(flops(model, "plan.tp=1 plan.pp=1 job.lora_rank=8"), 1e-9));
  }
}

TEST_CASE("Layers that do not divide are spread and a stage holds only its own") {
  Plan plan = single_chip_plan();
  plan.pp = 4;
  CHECK(chunk_layers(61, plan) == std::vector<Count>{15, 16, 15, 15});
  plan.pp = 16;
  plan.vpp = 8;
  std::vector<Count> expected(128, 1);
  expected.front() = expected.back() = 0;
  CHECK(chunk_layers(126, plan) == expected);
  // Eight layers, and on the last stage the head and its norm.
  CHECK(run("dgx-h100", "llama-2-7b", "chips=4 plan.pp=4").memory[MemoryKind::weights].value ==
        3'238'133'760 + 2.0 * 4096 * (32000 + 1));
}

TEST_CASE("Each ZeRO stage shards one more kind of state") {
  const double parameters = 1'235'814'400;
  for (const int zero : {0, 1, 2, 3}) {
    const Footprint memory =
        run("dgx-h100", "llama-3.2-1b", "plan.dp=8 plan.zero=" + std::to_string(zero) + one_stage)
            .memory;
    CHECK(memory[MemoryKind::optimizer].value == Approx(12 * parameters / (zero >= 1 ? 8 : 1)));
    CHECK(memory[MemoryKind::gradients].value == Approx(4 * parameters / (zero >= 2 ? 8 : 1)));
    CHECK(memory[MemoryKind::weights].value == Approx(2 * parameters / (zero >= 3 ? 8 : 1)));
  }
  CHECK(run("dgx-h100", "llama-3.2-1b", "plan.dp=8 plan.zero=3 plan.fsdp_shard=2" + one_stage)
            .memory[MemoryKind::weights]
            .value == Approx(parameters));
}

TEST_CASE("Saved activations follow Korthikanti's count") {
  const auto per_layer = [](const std::string& plan) {
    const auto saved = [&](const char* layers) {
      return run("dgx-a100", "gpt-3-175b",
                 "software=megatron-2022 job.kind=train job.seq_len=2048 job.batch=1 plan.tp=8 " +
                     plan + layers)
          .memory[MemoryKind::activations];
    };
    return (saved(" model.layers=2") - saved(" model.layers=1")).value / (2048 * 12288);
  };
  // In units of s b h, from arXiv 2205.05198, with 5 a s / h = 80.
  CHECK(per_layer("plan.sequence_parallel=false plan.recompute=none") ==
        Approx(10 + 24.0 / 8 + 80.0 / 8));
  CHECK(per_layer("plan.sequence_parallel=true plan.recompute=none") == Approx((34.0 + 80) / 8));
  CHECK(per_layer("plan.sequence_parallel=true plan.recompute=selective") == Approx(34.0 / 8));
  CHECK(per_layer("plan.sequence_parallel=false plan.recompute=full") == Approx(2));
}

TEST_CASE("Fine-tuning keeps state only for what it trains") {
  const std::string job = "job.batch=1 job.seq_len=1024" + one_stage;
  const Result full = run("h200-sxm", "llama-2-7b", job);
  const Result lora = run("h200-sxm", "llama-2-7b", job + " job.lora_rank=8 job.weight_dtype=int4");
  const double adapters =
      32.0 * 8 * ((4096 + 3 * 4096) + (4096 + 4096) + (4096 + 2 * 11008) + (11008 + 4096));
  CHECK(lora.memory[MemoryKind::optimizer].value == Approx(12 * adapters));
  CHECK(lora.memory[MemoryKind::weights] < full.memory[MemoryKind::weights] / 3);
  const Result frozen = run("h200-sxm", "llama-2-7b", job + " job.frozen_layers=16");
  CHECK(frozen.memory[MemoryKind::gradients] / full.memory[MemoryKind::gradients] ==
        within(0.5, 1e-3));
  CHECK(frozen.time < full.time * 0.75);
}

TEST_CASE("The cache is replicated or windowed or latent as the model has it") {
  const auto cache = [](const char* model, const std::string& keys) {
    return run("dgx-h200", model, "job.output_len=1 " + keys).memory[MemoryKind::kv_cache].value;
  };
  CHECK(cache("qwen3-30b-a3b", "plan.tp=8 job.input_len=999") == 24'576 * 1000);
  CHECK(cache("deepseek-v3", "plan.tp=8 job.input_len=999") == 70'272 * 1000);
  CHECK(cache("gpt-oss-20b", "chips=1 job.batch=32 job.input_len=8191") ==
        within(gibibytes(6.09).value, 1e-3));
}

TEST_CASE("A plan that cannot work says what must divide what") {
  const auto error = [](const char* model, const std::string& keys) {
    return error_of([&] { run("dgx-h100", model, "job.kind=train " + keys); });
  };
  CHECK(mentions(error("llama-2-7b", "plan.tp=3"), "plan.tp: 3 must divide the chips (8)"));
  CHECK(mentions(error("llama-2-7b", "plan.tp=4 plan.dp=4"), "must equal the chips (8)"));
  CHECK(mentions(error("llama-2-7b", "job.weight_dtype=int4"), "job.lora_rank"));
  CHECK(mentions(error("llama-2-7b", "plan.dp=8 job.batch=12"),
                 "dp x micro_batch (8 x 1) must divide the batch (12)"));
  CHECK(mentions(error("mixtral-8x7b", "plan.ep=3"), "plan.ep: 3 must divide model.experts (8)"));
  CHECK(mentions(error("mixtral-8x7b", "plan.ep=8 plan.pp=2"), "must divide tp x cp x dp (4)"));
  CHECK(mentions(error("llama-2-7b", "plan.pp=2 plan.layers=10-10"), "add up to 32"));
  CHECK(mentions(error("llama-2-7b", "plan.order=tp-dp"), "once each"));
}

TEST_CASE("A head's size is its own and not the width over the heads") {
  const auto per_token = [](const char* model, const std::string& keys) {
    return model_size(api::load_workload(model, words_of(keys)).model).kv_per_token.value;
  };
  CHECK(per_token("qwen3-8b",
                  "model.layers=28 model.hidden=1024 model.heads=16 model.head_dim=128") ==
        114'688);
  CHECK(per_token("gpt-oss-20b", "") == 49'152);
  CHECK(per_token("mistral-7b", "model.layers=40 model.hidden=5120 model.head_dim=128") == 163'840);
}

TEST_CASE("Llama 3 8B's weights are 16.06 GB which is 14.96 GiB") {
  const Bytes weights = run("h100-sxm", "llama-3.1-8b").memory[MemoryKind::weights];
  CHECK(weights.value == within(16.06e9, 0.001));
  CHECK(mentions(Scratch().ridgesim("show llama-3.1-8b").out, "16.1 GB (15.0 GiB)"));
}

}  // namespace ridgesim
