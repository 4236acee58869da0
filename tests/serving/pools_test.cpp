#include "graph/expert_load.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

Result serve_on(const std::string& machine, const std::string& model, const std::string& keys) {
  return api::run(api::load(machine, model, words_of("job.kind=serve " + keys)), {.curve = false});
}

}  // namespace

TEST_CASE("Each turn of a conversation finds the turns before it") {
  std::vector<RequestRecord> requests;
  const auto keys = words_of(
      "job.kind=serve job.rate=0.01 job.requests=5 job.turns=3 job.conversations=1 "
      "job.input_len=96 "
      "job.output_len=32 job.block_tokens=16");
  api::run(api::load("h100-sxm", "llama-3.1-8b", keys), {.curve = false, .requests = &requests});
  // The first conversation is cut to one turn. A turn adds 96 + 32 tokens, which are whole blocks.
  std::vector<std::pair<Count, Count>> seen;
  for (const RequestRecord& request : requests) seen.emplace_back(request.input, request.cached);
  CHECK(seen ==
        std::vector<std::pair<Count, Count>>{{96, 0}, {96, 0}, {224, 128}, {352, 256}, {96, 0}});
}

TEST_CASE(
    "Only a cache-aware router keeps conversations together, and a queue that grows is overload") {
  const auto routed = [](const std::string& keys) {
    return *serve_on("dgx-h100", "llama-3.1-8b",
                     "job.turns=6 job.rate=80 job.conversations=96 plan.dp=8 " + keys)
                .serving;
  };
  const auto hits = [](const Serving& s) {
    return real(s.ledger.prefix_tokens) / real(s.ledger.prefix_tokens + s.ledger.prompt_tokens);
  };
  // The earlier turns are 74% of the prompts' tokens. Eight replicas divide 96 conversations
  // evenly.
  const Serving aware = routed("job.router=cache-aware");
  CHECK(hits(aware) > 0.55);
  CHECK_FALSE(aware.overloaded);
  const Serving in_turn = routed("job.router=round-robin");
  CHECK(hits(in_turn) < 0.3);
  CHECK(in_turn.overloaded);
}

TEST_CASE("A staggered loop is as steady in a short run as in a long one") {
  const auto steady = [](const char* requests) {
    return serve_on("h100-sxm", "llama-3.1-8b",
                    std::string("job.batch=40 job.start=staggered job.requests=") + requests);
  };
  CHECK(steady("160").serving->ttft.p90.value ==
        within(steady("4000").serving->ttft.p90.value, 0.1));
  CHECK(mentions(error_of([&] { steady("100"); }), "three for each client"));
  CHECK(steady("160").tokens_per_s == within(steady("4000").tokens_per_s, 0.01));
}

TEST_CASE("Blocks that memory has no room for come back from a tier, at its rate") {
  // 100 conversations of up to 8,000 tokens need some 50 GB, and the cache has under 6 GB.
  const std::string job =
      "job.rate=1 job.turns=4 job.input_len=2000 job.output_len=8 job.requests=800 "
      "software.batching.memory_share=0.27 software.overlap.tiers=false "
      "chip.memory_tiers.host.kind=host-dram "
      "chip.memory_tiers.host.capacity=512GiB chip.memory_tiers.host.bandwidth=20GB/s ";
  const Result plain = serve_on("h100-sxm", "llama-3.1-8b", job);
  const Result spilled = serve_on("h100-sxm", "llama-3.1-8b", job + "job.cache_tier=host");
  const Ledger& ledger = spilled.serving->ledger;
  CHECK(ledger.prefix_tokens > ledger.prompt_tokens);
  CHECK(plain.serving->ledger.prefix_tokens < ledger.prefix_tokens / 10);
  // A token's cache is 32 layers of 2 x 8 x 128 values in 16 bits.
  CHECK(rung(spilled, "tiers") == within(real(ledger.fetched_tokens) * 131072 / 20e9, 1e-6));
  CHECK(spilled.serving->ttft.mean < plain.serving->ttft.mean);
  CHECK(
      mentions(error_of([&] { serve_on("h100-sxm", "llama-3.1-8b", job + "job.cache_tier=disk"); }),
               "no memory tier 'disk'"));
}

TEST_CASE("Chunks of tokens save the host's time for sending them") {
  const auto tpot = [](const std::string& keys) {
    return serve_on("h100-sxm", "llama-3.1-8b",
                    "job.batch=50 job.input_len=16 software.host.overlapped=false "
                    "software.host.sequence=100us software.host.output_share=0.4 " +
                        keys)
        .serving->tpot->p50.value;
  };
  CHECK(tpot("") - tpot("job.stream_tokens=10") == within(50 * 100e-6 * 0.4 * 0.9, 0.03));
}

TEST_CASE("Popular experts leave others unread, and copies of them even out the ranks") {
  CHECK(touched_experts(256, 8, 1, 1) == within(8, 1e-9));
  CHECK(touched_experts(256, 8, 32, 1) < 0.9 * touched_experts(256, 8, 32));
  // Each of 64 ranks has the mean of 4 experts, and the largest of 64 draws is 2.34 deviations out.
  const ExpertLayout as_they_come = lay_out_experts(256, 64, 1, 0);
  CHECK(as_they_come.excess == within(2.34 / 2, 0.02));
  const ExpertLayout balanced = lay_out_experts(256, 64, 1, 32);
  CHECK(balanced.slots == 320);
  CHECK(balanced.excess < as_they_come.excess / 10);

  const std::string job =
      "chips=32 plan.tp=1 plan.dp=32 plan.ep=32 job.load=offline job.requests=512 "
      "job.input_len=8192 job.output_len=1 ";
  const Result even = serve_on("gb200-nvl72", "deepseek-r1", job + "job.expert_spread=0");
  const Result skewed = serve_on("gb200-nvl72", "deepseek-r1", job + "job.expert_spread=1");
  const Result copied =
      serve_on("gb200-nvl72", "deepseek-r1", job + "job.expert_spread=1 job.redundant_experts=32");
  CHECK(skewed.time > even.time * 1.05);
  CHECK(copied.time.value == within(even.time.value, 0.03));
  // One more expert on each rank in 58 layers, of three fp8 matrices.
  CHECK((copied.memory[MemoryKind::weights] - even.memory[MemoryKind::weights]).value ==
        within(58 * 3 * 7168 * 2048.0, 0.01));
}

TEST_CASE("Two batches hide a large pass's token exchanges, and read a small one's weights twice") {
  const auto gain = [](const std::string& load) {
    const std::string job = "chips=32 plan.tp=1 plan.dp=32 plan.ep=32 " + load;
    return serve_on("dgx-h200", "deepseek-r1", job).time /
           serve_on("dgx-h200", "deepseek-r1", job + " job.two_batch_overlap=true").time;
  };
  CHECK(gain("job.load=offline job.requests=256 job.input_len=4096 job.output_len=1") > 1.15);
  CHECK(
      gain("job.batch=64 job.input_len=1 job.output_len=50 software.batching.two_batch_tokens=2") <
      0.9);
  CHECK(gain("job.batch=64 job.input_len=1 job.output_len=50") == 1);
}

TEST_CASE("A decoder receives one cache at a time") {
  // Eight prompts end together on eight chips, and all go to one decoder: the mean waits for 4.5.
  const auto transfer = [](const char* requests) {
    return serve_on("dgx-h100", "llama-3.1-8b",
                    std::string("chips=9 job.prefill.chips=8 job.prefill.tp=1 job.load=offline "
                                "job.input_len=8000 job.output_len=2 job.requests=") +
                        requests)
        .serving->mean_transfer;
  };
  CHECK(transfer("8") / transfer("1") == within(4.5, 0.01));
}

TEST_CASE("A prefill pool may have its own chip, which is timed, priced and stored as itself") {
  const std::string pools =
      "job.prefill.chips=4 job.prefill.tp=1 plan.tp=1 plan.pp=1 job.batch=1 job.input_len=4000 ";
  const auto prefill_time = [](const Result& result) { return result.prefill->time.value; };
  const Result own = serve_on("dgx-h100", "llama-3.1-8b", pools);
  const Result other = serve_on("dgx-a100", "llama-3.1-8b", pools + "job.max_batch_tokens=8192");
  const Result mixed =
      serve_on("dgx-h100", "llama-3.1-8b", pools + "job.prefill.chip=a100-sxm-80gb");
  CHECK(prefill_time(mixed) == within(prefill_time(other), 1e-9));
  CHECK(mixed.tpot->value == within(own.tpot->value, 1e-9));
  CHECK(mixed.economics.rent_usd_per_hour ==
        within((own.economics.rent_usd_per_hour + other.economics.rent_usd_per_hour) / 2, 1e-9));
  // The cache now crosses InfiniBand at the A100's 25 GB/s, and no longer NVLink.
  CHECK(mixed.serving->mean_transfer.value > 4000 * 131072 / 25e9);
  CHECK(mixed.power() < own.power());

  const api::Inputs changed =
      api::load("dgx-h100", "llama-3.1-8b",
                words_of("job.kind=serve " + pools +
                         "job.prefill.chip=a100-sxm-80gb job.prefill.chip.cores.count=54"));
  const Result halved = api::run(changed, {.curve = false});
  CHECK(prefill_time(halved) > 1.4 * prefill_time(mixed));
  const Scratch scratch;
  const std::string saved = scratch.write("job.yaml", api::to_yaml(changed.scenario.workload));
  CHECK(api::run(api::load("dgx-h100", saved), {.curve = false}).time == halved.time);

  const auto problem = [&](const std::string& keys) {
    return error_of([&] { serve_on("dgx-h100", "llama-3.1-8b", pools + keys); });
  };
  CHECK(mentions(problem("job.prefill.chip.clock=1GHz"), "give job.prefill.chip too"));
  CHECK(
      mentions(problem("job.prefill.chip=l4 job.prefill.chip.clok=1GHz"), "job.prefill.chip.clok"));
  CHECK_FALSE(serve_on("dgx-h100", "qwen3-32b", pools + "job.prefill.chip=l4").fits());
}

TEST_CASE("An open split gives prefill the chips that the prompts need") {
  const auto split = [](const std::string& keys) {
    return serve_on("dgx-h100", "llama-3.1-8b",
                    "job.load=offline job.requests=4000 plan.tp=1 plan.pp=1 " + keys);
  };
  const std::string long_prompts = "job.input_len=6000 job.output_len=20 job.prefill.chips=";
  const Result chosen = split(long_prompts + "auto");
  for (const char* chips : {"3", "5", "6", "7"})
    CHECK(chosen.tokens_per_s >= 0.98 * split(long_prompts + chips).tokens_per_s);
  CHECK(split("job.input_len=100 job.output_len=1000 job.prefill.chips=auto")
            .job.serving.prefill.chips == 1);
}

TEST_CASE("Experts on chips of their own take their weights there, and keep both sides busy") {
  const std::string job =
      "job.batch=512 job.input_len=1 job.output_len=200 plan.tp=1 job.experts.chips=4 "
      "software=ideal job.experts.micro_batches=";
  const Result in_turn = serve_on("dgx-h200", "qwen3-30b-a3b", job + "1");
  const Result together = serve_on("dgx-h200", "qwen3-30b-a3b",
                                   "job.batch=512 job.input_len=1 job.output_len=200 plan.tp=1 "
                                   "plan.dp=8 plan.ep=8 software=ideal");
  // The two sides together do all the work, and none of it twice.
  const auto flops = [](const Result& result) {
    return (result.flops_per_chip * result.time).value;
  };
  CHECK(flops(in_turn) == within(flops(together), 0.01));
  // With one part, each side waits while the other works.
  CHECK(rung(*in_turn.decode, "bubble") / in_turn.decode->time.value > 0.4);
  CHECK(rung(*in_turn.decode, "expert_parallel") > 0);
  const Result in_parts = serve_on("dgx-h200", "qwen3-30b-a3b", job + "3");
  CHECK(rung(*in_parts.decode, "expert_parallel") == 0);
  // The 58 GB of experts leave each replica's cache that much more room than one chip alone has.
  const Result whole = serve_on("h200-sxm", "qwen3-30b-a3b", "job.batch=1 software=ideal");
  CHECK((*in_turn.cache_tokens - *whole.cache_tokens) * 48 * 2048 ==
        within(0.9 * 48 * 128 * 3 * 2048 * 768 * 2.0, 0.02));
}

}  // namespace ridgesim
