#include "api/deploy.hpp"

#include "api/json.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

api::Deployments deploy(const std::string& machines, const std::string& model,
                        const std::string& keys, const api::DeployOptions& options = {}) {
  std::vector<api::Source> sources;
  for (const std::string& name : split(machines, ",")) sources.push_back(api::machine_source(name));
  return api::deploy(sources, api::workload_source(model), words_of(keys), options);
}

Result rerun(const std::string& machine, const std::string& model, const std::string& keys) {
  return api::run(api::load(machine, model, words_of(keys)), {.curve = false});
}

}  // namespace

TEST_CASE("Every point of a deployment is a run, and none beats another on both speeds") {
  const api::Deployments found =
      deploy("dgx-h100", "qwen3-32b", "job.target.ttft=500ms job.target.tpot=20ms");
  const std::vector<DeployedPoint>& frontier = found.machines.front().frontier;
  REQUIRE(frontier.size() >= 5);
  for (std::size_t index = 0; index < frontier.size(); ++index) {
    const DeployedPoint& point = frontier[index];
    const Result again = rerun("dgx-h100", "qwen3-32b", to_string(point.row.settings));
    CHECK(summary_of({{}, again}, {}).figures == point.row.figures);
    CHECK(point.meets_target ==
          (again.serving->tpot->p90.value <= 0.02 && again.serving->ttft.p90.value <= 0.5));
    // Little's law ties the clients, the rate and the latency to one load.
    CHECK(again.serving->requests_per_s * again.serving->latency.mean.value ==
          within(real(*again.job.batch), 1e-6));
    if (index == 0) continue;
    CHECK(point.tokens_per_s_per_user() < frontier[index - 1].tokens_per_s_per_user());
    CHECK(point.tokens_per_s_per_chip() > frontier[index - 1].tokens_per_s_per_chip());
  }
  CHECK(found.best()->meets_target);
}

TEST_CASE("The best deployment is as good as any plan and split that is tried by hand") {
  const std::string target =
      "job.kind=serve job.input_len=2000 job.output_len=200 job.target.ttft=1s "
      "job.target.tpot=25ms ";
  const double best = deploy("dgx-h100", "qwen3-32b", target).best()->result().tokens_per_s;
  for (const char* pools :
       {"", "job.prefill.chips=2", "job.prefill.chips=4", "job.prefill.chips=6"})
    CHECK(best >= 0.94 * rerun("dgx-h100", "qwen3-32b", target + pools).useful_tokens_per_s());
}

TEST_CASE("With a rate, one engine fewer would miss the target") {
  const std::string job =
      "job.kind=serve job.rate=120 job.target.tpot=15ms job.prefill.chips=0 plan.tp=1 plan.pp=1 "
      "job.max_batch_tokens=8192 ";
  const api::Deployments found = deploy("dgx-h100", "llama-3.1-8b", job);
  const Count chips = found.best()->row.chips;
  const auto verdict = [&](Count count) {
    return reason_against(
        rerun("dgx-h100", "llama-3.1-8b", job + "chips=" + std::to_string(count)));
  };
  CHECK(verdict(chips).empty());
  CHECK_FALSE(verdict(chips - 1).empty());

  const api::Deployments capped =
      deploy("dgx-h100", "llama-3.1-8b", job + "chips=" + std::to_string(chips - 1));
  CHECK(capped.best() == nullptr);
  CHECK(mentions(capped.machines.front().reason, "carries the load"));
}

TEST_CASE("Holding a key that the search was free to choose finds nothing better") {
  const auto best = [](const char* machine, const std::string& keys) {
    const api::Deployments found = deploy(machine, "llama-3.1-8b", keys);
    REQUIRE(found.best() != nullptr);
    return *found.best();
  };
  const std::string quick_start = "job.target.tpot=20ms job.target.ttft=50ms ";
  CHECK(best("dgx-h100", quick_start).tokens_per_s_per_chip() >=
        0.95 * best("dgx-h100", quick_start + "plan.tp=1 plan.pp=1 job.prefill.chips=0")
                   .tokens_per_s_per_chip());

  // Long prompts come in bursts, and only small chunks let the answers go on meanwhile.
  std::string rows = "arrival_s,input_len,output_len\n";
  for (int burst = 0; burst < 20; ++burst) {
    for (int request = 0; request < 6; ++request)
      rows += std::to_string(burst * 10 + request * 0.1) + ",6000,12\n";
  }
  const Scratch scratch;
  const std::string bursts =
      "job.target.tpot=30ms job.target.ttft=3s job.trace=" + scratch.write("t.csv", rows);
  CHECK(best("dgx-h100", bursts).row.chips <=
        best("dgx-h100", bursts + " job.max_batch_tokens=512").row.chips);
}

TEST_CASE("Machines are ranked by the price of a token, and one that cannot serve says why") {
  const api::Deployments found =
      deploy("dgx-a100,dgx-h100,dgx-b200", "llama-3.1-8b",
             "job.dtype=fp8 job.target.tpot=10ms facility.rent_usd_per_hour=1");
  CHECK(mentions(found.machines[0].reason, "fp8"));
  CHECK(found.best()->row.machine == "dgx-b200");
  CHECK(mentions(deploy("l4", "llama-3.1-70b", "").machines.front().reason, "has room"));
  CHECK(mentions(deploy("dgx-h100", "llama-3.1-70b", "job.target.tpot=1ms").machines.front().reason,
                 "at any load"));
  CHECK(mentions(error_of([] { deploy("dgx-h100", "llama-3.1-8b", "job.batch=8"); }), "job.batch"));
}

TEST_CASE("A search does not depend on the threads") {
  const auto text = [] {
    return api::to_json(deploy("dgx-h100", "qwen3-30b-a3b", "job.target.tpot=10ms"));
  };
  const std::string on_all = text();
  const auto one_thread = api::limit_threads(1);
  CHECK(text() == on_all);
}

TEST_CASE("Each stack's commands have its own meaning of the plan and the limits") {
  const auto commands = [](ServingStack stack) {
    return deploy("dgx-h200", "deepseek-r1",
                  "chips=24 plan.tp=1 plan.dp=16 plan.ep=16 job.prefill.chips=8 job.prefill.tp=8 "
                  "job.prefill.ep=8 job.max_sequences=32 "
                  "job.max_batch_tokens=4096 job.draft.tokens=2 job.redundant_experts=16 "
                  "job.kv_dtype=fp8",
                  {.emit = stack, .checkpoint = "it's $HOME"})
        .launch;
  };
  const auto has_all = [](const std::string& text, std::initializer_list<const char*> parts) {
    for (const char* part : parts) {
      INFO(text << part);
      CHECK(mentions(text, part));
    }
  };
  has_all(commands(ServingStack::vllm),
          {R"(vllm serve 'it'\''s $HOME')", "--tensor-parallel-size 8", "--data-parallel-size 16",
           "--nnodes 2", "--max-num-seqs 32 ", "kv_producer", "kv_consumer",
           R"("num_speculative_tokens":2)", R"("num_redundant_experts":16)"});
  // SGLang's limits are for all 16 replicas together, and it counts the token that is no guess.
  has_all(commands(ServingStack::sglang),
          {"--tp-size 16", "--attn-dp-size 16", "--max-running-requests 512",
           "--chunked-prefill-size 65536", "--speculative-num-draft-tokens 3",
           "--disaggregation-mode decode", "--kv-cache-dtype fp8_e4m3"});
  has_all(commands(ServingStack::trtllm),
          {"--tp_size 16", "enable_attention_dp: true", "--max_batch_size 32", "num_slots: 272",
           "max_draft_len: 2", "trtllm-serve disaggregated"});
}

TEST_CASE("An open plan is one that the stack would serve") {
  const auto plans = [](const std::string& keys) {
    return api::search(api::load("dgx-h200", "qwen3-30b-a3b",
                                 words_of("job.kind=serve job.batch=8 job.output_len=4 " + keys)),
                       100)
        .ranking.best;
  };
  const auto splits_experts = [](const RankedPlan& own) {
    return own.plan.ep > 1 && own.plan.expert_tp > 1;
  };
  CHECK(std::ranges::none_of(plans("software=vllm"), splits_experts));
  const auto pipelined = [](const RankedPlan& own) { return own.plan.pp > 1; };
  CHECK(std::ranges::none_of(plans("software=vllm job.prefill.chips=4"), pipelined));
  CHECK(std::ranges::any_of(plans("software=sglang"), splits_experts));
  CHECK(std::ranges::none_of(plans("software=trtllm job.draft.tokens=1"), pipelined));
}

}  // namespace ridgesim
