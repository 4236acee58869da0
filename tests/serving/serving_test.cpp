#include "execute/simulator.hpp"
#include "support/testing.hpp"

namespace ridgesim {

namespace {

Result serve(const std::string& overrides, const std::string& model = "llama-3.1-8b",
             const std::string& machine = "h100-sxm") {
  return api::run(api::load(machine, model, words_of("job.kind=serve " + overrides)),
                  {.curve = false});
}

const std::string engine_alone =
    " software.host.request=0 software.host.prompt_token=0 software.host.delivery=0";

}  // namespace

TEST_CASE("One client gets what a static batch of one gets, but for the front end") {
  for (const char* model : {"llama-3.1-8b", "gpt-oss-20b", "qwen3-30b-a3b"}) {
    for (const std::string plan :
         {"chips=2 plan.tp=2 plan.ep=1", "chips=2 plan.tp=1 plan.pp=2 plan.ep=1"}) {
      const std::string job = "job.batch=1 job.input_len=1000 job.output_len=300 " + plan;
      const Result alone = run("h100-sxm", model, job);
      const Result served = serve(job + engine_alone + " job.expert_spread=0", model);
      INFO(model << " " << plan);
      CHECK(served.ttft->value == within(alone.ttft->value, 1e-9));
      CHECK(served.tpot->value == within(alone.tpot->value, 0.005));
      CHECK(served.tokens_per_s == within(alone.tokens_per_s, 0.005));
    }
  }
}

TEST_CASE("Serving conserves tokens and pages and obeys Little's law") {
  Draws draws(5);
  Count preemptions = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const std::string keys =
        std::string(
            draws.pick({"job.batch=48", "job.rate=6", "job.rate=300", "job.load=offline"})) +
        draws.pick({" ", " job.draft.tokens=3", " job.prefix_len=200 job.prefix_hits=0.5"}) +
        draws.pick({" chips=1", " chips=2 plan.dp=2", " chips=2 plan.pp=2",
                    " chips=2 job.prefill.chips=1"}) +
        draws.pick({" software.batching.cache_share=0.02",
                    " software.batching.cache_share=0.02 software.batching.admission=reserve",
                    " software.batching.chunked_prefill=false"}) +
        " job.requests=120 job.input_len=400 job.output_len=300 job.length_spread=0.4 "
        "job.max_batch_tokens=512 job.seed=" +
        std::to_string(trial);
    INFO(keys);
    const api::Inputs inputs =
        api::load("h100-sxm", "llama-3.1-8b", words_of("job.kind=serve " + keys));
    const Result result = api::run(inputs, {.curve = false});
    REQUIRE(result.fits());
    const Serving& s = *result.serving;
    Count input = 0;
    Count output = 0;
    for (const Demanded& request : RequestSource(inputs.scenario.workload.job).make(s.load)) {
      input += request.input;
      output += request.output;
    }
    CHECK(s.ledger.output_tokens == output);
    CHECK(s.ledger.prompt_tokens + s.ledger.prefix_tokens == input + s.ledger.evicted_tokens);
    CHECK(s.ledger.pages_taken == s.ledger.pages_returned);
    CHECK(s.peak_cache_occupancy <= 1);
    CHECK(s.cache_occupancy <= s.peak_cache_occupancy);
    CHECK(s.mean_in_system == within(s.requests_per_s * s.mean_stay.value, 1e-9));
    CHECK(s.ttft.p50 <= s.ttft.p90);
    CHECK(s.ttft.p90 <= s.ttft.p99);
    CHECK(result.time.value == within(120 / s.requests_per_s, 1e-9));
    if (mentions(keys, "reserve")) CHECK(s.ledger.preemptions == 0);
    preemptions += s.ledger.preemptions;
  }
  CHECK(preemptions > 0);
}

TEST_CASE("Lone prompts queue as Pollaczek and Khinchine say") {
  // One seat and one token make an M/D/1 queue, whose mean wait at half load is half a service
  // time.
  const std::string job =
      " job.output_len=1 software.batching.max_sequences=1 software.batching.plans_ahead=false" +
      engine_alone;
  const double service = serve("job.batch=1" + job).ttft->value;
  const Result queued = serve("job.requests=40000 job.rate=" + std::to_string(0.5 / service) + job);
  CHECK(queued.ttft->value == within(1.5 * service, 0.02));
  CHECK(rung(queued, "idle") / queued.time.value == within(0.5, 0.02));
}

TEST_CASE("A seed repeats a run and another seed does not") {
  const std::string job = "job.rate=10 job.requests=100 job.length_spread=0.5 job.seed=";
  CHECK(serve(job + "1").ttft == serve(job + "1").ttft);
  CHECK(serve(job + "1").ttft != serve(job + "2").ttft);
}

TEST_CASE("A server is overloaded just when its queue grows") {
  const std::string job = "software.batching.max_sequences=32 job.rate=";
  const double most = serve(job + "1").serving->saturation->requests_per_s;
  for (const double share : {0.8, 1.2}) {
    const std::string keys = job + std::to_string(share * most) + " job.requests=";
    const Result longer = serve(keys + "4000");
    CHECK(longer.serving->overloaded == (share > 1));
    CHECK((*longer.ttft > *serve(keys + "1000").ttft * 2.5) == (share > 1));
  }
}

TEST_CASE("The highest load meets the target and a higher one does not") {
  const std::string target = "job.target.tpot=14ms job.target.ttft=1s ";
  const Result closed = serve(target);
  const Count clients = closed.serving->highest_load->clients;
  const auto meets = [&](const std::string& load) {
    return serve(target + load).serving->meets(closed.job.serving.target);
  };
  CHECK(meets("job.batch=" + std::to_string(clients * 9 / 10)));
  CHECK_FALSE(meets("job.batch=" + std::to_string(clients * 5 / 4)));
  const double rate = serve(target + "job.rate=1").serving->highest_load->requests_per_s;
  CHECK(meets("job.rate=" + std::to_string(0.85 * rate)));
  CHECK_FALSE(meets("job.rate=" + std::to_string(1.15 * rate)));
  CHECK(reason_against(serve("job.target.tpot=1ms")) == "no load meets the latency target");
}

TEST_CASE("More clients trade each user's speed for throughput") {
  const auto curve =
      run("h100-sxm", "llama-3.1-8b", "job.kind=serve software.batching.max_sequences=64")
          .serving->curve;
  REQUIRE(curve.size() == 7);
  for (std::size_t index = 1; index < curve.size(); ++index) {
    CHECK(curve[index].tokens_per_s > curve[index - 1].tokens_per_s);
    CHECK(curve[index].tpot > curve[index - 1].tpot);
  }
}

TEST_CASE("Each feature of a server does what it is for") {
  const std::string job = "job.rate=4 job.requests=200 job.input_len=4096 job.length_spread=0.2 ";
  const Result plain = serve(job);
  CHECK(*serve(job + "job.prefix_len=3072").ttft < *plain.ttft / 2);
  CHECK(*serve(job + "job.draft.tokens=3 job.draft.acceptance=0").tpot > *plain.tpot);
  // With every guess right, a pass gives four tokens for a little more than the time of one.
  const double speedup = *serve("job.batch=1").tpot /
                         *serve("job.batch=1 job.draft.tokens=3 job.draft.acceptance=1").tpot;
  CHECK(speedup > 2.5);
  CHECK(speedup < 4);

  // Decode no longer stalls for prompts. Each cache of 4,096 x 131,072 bytes crosses 450 GB/s.
  const Result apart = serve(job + "chips=2 job.prefill.chips=1");
  CHECK(apart.serving->tpot->p99 < plain.serving->tpot->p99 / 1.5);
  CHECK(apart.serving->mean_transfer.value > 4096 * 131072 / 450e9);
  CHECK(apart.serving->mean_transfer.value < 2 * 4096 * 131072 / 450e9);
}

TEST_CASE("Experts and encoders can be served and a long request may not fit") {
  const Result experts =
      serve("job.batch=64 job.dtype=fp8 plan.dp=8 plan.ep=8", "deepseek-v3", "dgx-b200");
  CHECK(experts.serving->mean_batch == within(8, 0.1));
  CHECK(rung(experts, "expert_parallel") > 0);
  CHECK_FALSE(serve("job.input_len=128 job.requests=200", "bert-large").tpot);
  // 600,000 tokens of 131,072 bytes are more than the 68 GB that the weights leave.
  const Result oversized = serve("job.batch=1 job.requests=1 job.input_len=600000");
  CHECK_FALSE(oversized.fits());
  CHECK_FALSE(oversized.remedies.empty());
}

TEST_CASE("A trace is replayed from any spreadsheet and kept in the description") {
  const Scratch scratch;
  const std::string clean =
      scratch.write("a.csv", "arrival_s,input_len,output_len\n0,100,5\n2.5,2000,9\n");
  const Result result = serve("job.trace=" + clean);
  CHECK(result.serving->ledger.prompt_tokens == 2100);
  CHECK(result.time.value > 2.5);
  CHECK(result.time.value < 2.8);
  for (const char* text :
       {"\xEF\xBB\xBFMy trace\r\n\r\nOutput Len;Input Len;Arrival\r\n9;2000;12,5\r\n5;100;10\r\n",
        "TIMESTAMP,ContextTokens,GeneratedTokens\n2023-12-31 "
        "23:59:59.0,100,5\n2024-01-01T00:00:01.5Z,\"2,000\",9\n",
        "arrival_ms\tinput_len\toutput_len\n0\t100\t5\n2500\t2000\t9\n"}) {
    CHECK(serve("job.trace=" + scratch.write("b.csv", text)).time == result.time);
  }
  CHECK(api::load_workload("llama-3.1-8b", {"job.trace=" + clean}).job.serving.trace ==
        "0 100 5;2.5 2000 9;");
  const std::string error = error_of([&] {
    serve("job.trace=" +
          scratch.write("c.csv", "arrival_s,input_len,output_len\n-1,1,1\n0,1.5,1\n"));
  });
  CHECK(mentions(error, "c.csv:2: arrival_s"));
  CHECK(mentions(error, "c.csv:3: input_len"));
}

TEST_CASE("Search for a server finds what trying every plan finds") {
  const std::string job =
      "job.kind=serve chips=4 job.rate=5 job.target.tpot=9ms software.batching.max_sequences=64 "
      "job.output_len=32";
  const api::Inputs inputs = api::load("h100-sxm", "llama-3.1-8b", words_of(job));
  Simulator simulator(inputs.scenario.machine, inputs.scenario.workload, Fidelity::fast);
  CHECK(rank_plans(simulator, {}, 1).best.front().plan ==
        rank_plans(simulator, {}, 1, false).best.front().plan);
}

TEST_CASE("A server's pages honour windows and a hybrid's fixed state") {
  // 32 sequences of 8,192 tokens: half of gpt-oss-20b's layers keep only 128 of them.
  const std::string full =
      "job.load=offline job.batch=32 job.input_len=8191 job.output_len=2 "
      "job.max_batch_tokens=262144";
  CHECK(serve(full, "gpt-oss-20b", "b200").memory[MemoryKind::kv_cache] / gibibytes(1) ==
        within(6.09, 0.005));

  // Qwen3-Next caches in 12 of 48 layers: 12 x 2 x 2 x 256 x 2 bytes x 262,144 tokens is 6 GiB.
  const std::string hybrid =
      "job.batch=1 job.input_len=262143 job.output_len=1 model.layers=48 model.kv_heads=2 "
      "model.head_dim=256 "
      "model.mixers=recurrent,recurrent,recurrent,attention model.recurrent.heads=32";
  for (const Result& result :
       {serve(hybrid, "qwen3-8b", "b200"), run("b200", "qwen3-8b", hybrid)}) {
    const double cache = result.memory[MemoryKind::kv_cache] / gibibytes(1);
    CHECK(cache > 6);
    CHECK(cache < 6.1);
  }
}

TEST_CASE("Sensitivities stay in proportion at the edge of overload") {
  const std::string job =
      "job.input_len=512 job.output_len=16 software.batching.max_sequences=32 job.requests=300 "
      "job.rate=";
  const double most = serve(job + "1").serving->saturation->requests_per_s;
  const api::Inputs inputs = api::load(
      "h100-sxm", "llama-3.1-8b", words_of("job.kind=serve " + job + std::to_string(1.01 * most)));
  const double best =
      api::run(inputs, {.curve = false, .sensitivity = true}).sensitivity.front().gain;
  CHECK(best > 0.01);
  CHECK(best < 0.11);
}

}  // namespace ridgesim
