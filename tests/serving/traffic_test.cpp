#include <fmt/format.h>

#include "input/measurements.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

Result serve_8b(const std::string& keys) {
  return run("h100-sxm", "llama-3.1-8b", "job.kind=serve " + keys);
}

Result replay(const std::string& name, const std::string& text, const std::string& keys = "") {
  const Scratch scratch;
  return serve_8b("job.trace=" + scratch.write(name, text) + " " + keys);
}

std::vector<double> arrivals_in(const std::string& name, const std::string& text) {
  const Result result = replay(name, text);
  std::vector<double> times;
  for (const Request& request : result.job.serving.trace.value())
    times.push_back(request.arrival.value);
  return times;
}

/// A request of four blocks each second. Each line of `prompts` names one's blocks.
std::string block_trace(const std::vector<std::string>& prompts) {
  std::string text;
  int second = 0;
  for (const std::string& blocks : prompts)
    text += R"({"timestamp": )" + std::to_string(1000 * second++) +
            R"(, "input_length": 2048, "output_length": 4, "hash_ids": [)" + blocks + "]}\n";
  return text;
}

const std::string no_front_end =
    "software.host.request=0 software.host.prompt_token=0 software.host.delivery=0 ";

}  // namespace

TEST_CASE("Public traces are read with their own columns, units and dates") {
  const std::vector<double> expected{0, 0.75, 2.5};
  const std::string azure = "TIMESTAMP,ContextTokens,GeneratedTokens\n";
  CHECK(arrivals_in("a.csv", azure +
                                 "2024-01-31 23:59:59.2500000,9,2\n2024-02-01 00:00:00 UTC,9,2\n"
                                 "2024/02/01 00:00:01.75,9,2\n") == expected);
  CHECK(arrivals_in("a.csv", azure +
                                 "2024-06-03 08:00:00.25+00:00,9,2\n2024-06-03T10:00:01+02:00,9,2\n"
                                 "\"2024-06-03 08:00:02,750Z\",9,2\n") == expected);
  CHECK(arrivals_in("m.jsonl",
                    R"({"timestamp": 500, "input_length": 9, "output_length": 2, "hash_ids": [0]}
      {"timestamp": 1250, "input_length": 9, "output_length": 2, "hash_ids": [1]}

      {"timestamp": 3000, "input_length": 9, "output_length": 2, "hash_ids": []})") == expected);
  CHECK(mentions(error_of([&] { replay("a.csv", azure + "03/06/2024 08:00:00,9,2\n"); }),
                 "year first"));
  CHECK(mentions(error_of([] { replay("m.jsonl", "{\"input_len\": 1}\n[\n"); }), "m.jsonl:2"));

  const Result burst =
      replay("b.csv", "Timestamp,Request tokens,Response tokens\n3,40,5\n9,7,0\n20,80,4\n");
  CHECK(burst.serving->load.requests == 2);
  CHECK(burst.time.value == within(17, 0.01));
  CHECK(mentions(join(burst.warnings), "1 failed request"));

  const std::string lengths = "num_prefill_tokens,num_decode_tokens\n300,6\n100,2\n";
  CHECK(replay("v.csv", lengths, "job.rate=2").job.input_len == 200);
  CHECK(mentions(error_of([&] { replay("v.csv", lengths); }), "no arrivals"));
  CHECK(replay("b.csv", "arrival_s,input_len,output_len\n0,9,1\n80,9,1\n", "job.trace_speed=4")
            .time.value == within(20, 0.01));
}

TEST_CASE("A prompt's leading blocks hit while a replica holds them") {
  const std::string trace = block_trace({"1,2,3,4", "5,6,7,8", "1,2,9,10", "1,2,3,4"});
  const auto hits = [&](const std::string& keys) {
    return replay("m.jsonl", trace, keys).serving->ledger.prefix_tokens;
  };
  // The last token of a prompt is always run.
  CHECK(hits("") == 1024 + 2047);
  // Two replicas in turn never give the last prompt to the one that saw the first.
  CHECK(hits("chips=2 plan.dp=2 job.router=round-robin") == 1024);
  CHECK(hits("chips=2 plan.dp=2 job.router=cache-aware") == 1024 + 2047);

  // Forty prompts of 268 MB push the first out of a cache of under 6 GB.
  std::vector<std::string> prompts;
  for (int prompt = 0; prompt <= 40; ++prompt) {
    prompts.push_back(fmt::format("{0}1,{0}2,{0}3,{0}4", 1 + prompt % 40));
  }
  CHECK(replay("m.jsonl", block_trace(prompts)).serving->ledger.prefix_tokens == 2047);
  CHECK(replay("m.jsonl", block_trace(prompts), "software.batching.memory_share=0.27")
            .serving->ledger.prefix_tokens == 0);
}

TEST_CASE("A first token waits for the front end, and for a pass that was fixed ahead") {
  const auto alone = [](const std::string& keys) {
    return serve_8b("job.batch=1 job.input_len=1000 " + keys).serving->ttft.mean.value;
  };
  CHECK(
      alone("software.host.request=2ms software.host.prompt_token=3us software.host.delivery=7ms") -
          alone(no_front_end) ==
      within(0.012, 1e-6));

  const auto behind = [](const char* ahead) {
    return replay("t.csv", "arrival_s,input_len,output_len\n0,100,400\n1,100,1\n",
                  no_front_end + "software.batching.plans_ahead=" + ahead);
  };
  const Result plain = behind("false");
  CHECK(2 * (behind("true").serving->ttft.mean - plain.serving->ttft.mean).value ==
        within(plain.tpot->value, 0.03));
}

TEST_CASE("A stack that runs prompts first makes decoding wait for all of one") {
  const std::string trace = "arrival_s,input_len,output_len\n0,16,60\n0.1,60000,1\n";
  const auto first_answer = [&](const char* mixes) {
    const Result result =
        replay("t.csv", trace,
               std::string("job.max_batch_tokens=512 software.batching.mixes_prompts=") + mixes);
    return result.tpot->value * 59 / result.time.value;
  };
  CHECK(first_answer("false") > 0.99);
  CHECK(first_answer("true") < 0.5);
}

TEST_CASE("A benchmark's opening burst is counted, and the steady state is beside it") {
  const Result result = serve_8b("job.batch=64 job.length_ratio=0.5 job.input_len=3000");
  const Serving& serving = *result.serving;
  // The last of the burst waits for all 64 prompts.
  const Seconds one = serve_8b("job.batch=1 job.input_len=3000").serving->ttft.mean;
  CHECK(serving.ttft.p99 > 40 * one);
  CHECK(serving.steady.ttft.p99 < serving.ttft.p99 / 4);

  const RequestSource source(result.job);
  const std::vector<Demanded> drawn = source.make({.requests = 5000});
  const auto [shortest, longest] = std::ranges::minmax(drawn, {}, &Demanded::input);
  CHECK(real(shortest.input) == within(2000, 0.005));
  CHECK(real(longest.input) == within(4000, 0.005));
}

TEST_CASE("With two pools, a full decoder shows in the first token") {
  const auto with_seats = [](const char* seats) {
    return serve_8b(
               std::string(
                   "chips=2 job.prefill.chips=1 job.batch=8 software.batching.max_sequences=") +
               seats)
        .serving->steady;
  };
  const Latencies full = with_seats("4");
  // Half of the clients wait while the other half are answered.
  CHECK(full.ttft.mean / full.latency.mean == within(0.5, 0.05));
  CHECK(full.tpot->mean <= with_seats("8").tpot->mean);
}

TEST_CASE("One rank's prompt gives the experts one rank's tokens") {
  const auto first_token = [](const char* clients) {
    return run(
        "dgx-h200", "qwen3-30b-a3b",
        std::string("job.kind=serve plan.dp=8 plan.ep=8 job.input_len=8192 job.output_len=1 ") +
            no_front_end + "job.batch=" + clients);
  };
  const auto expert_flops = [](const Result& result) {
    return std::ranges::find(result.ops, "experts_up", &OpCost::name)->flops.value;
  };
  const Result lone = first_token("1");
  const Result all = first_token("8");
  CHECK(expert_flops(lone) == within(expert_flops(all) / 8, 0.1));
  CHECK(lone.serving->ttft.mean < all.serving->ttft.mean * 0.9);
  CHECK(rung(lone, "imbalance") > lone.time.value / 2);
}

TEST_CASE("The highest load belongs to the deployment, and not to the job's own load or seed") {
  const auto highest = [](const std::string& keys) {
    return serve_8b("job.target.ttft=300ms job.target.tpot=15ms " + keys)
        .serving->highest_load.value()
        .tokens_per_s;
  };
  CHECK(highest("job.batch=2") == highest("job.batch=500"));
  CHECK(highest("job.length_spread=0.05") == within(highest(""), 0.05));
  CHECK(highest("job.rate=1") == highest("job.rate=100"));
  CHECK(highest("job.rate=5 job.seed=2") == within(highest("job.rate=5"), 0.03));

  // A job that names no load is run at that one.
  const Result result = serve_8b("job.target.tpot=15ms");
  CHECK(result.job.batch == result.serving->highest_load->clients);
  CHECK(result.serving->meets(result.job.serving.target));
}

TEST_CASE("A trace's highest load is the fastest replay of all of it that meets the target") {
  std::string trace = "arrival_s,input_len,output_len\n";
  for (int burst = 0; burst < 4; ++burst) {
    for (int request = 0; request < 50; ++request)
      trace += std::to_string(burst * 100 + request * 0.01) + ",2000,20\n";
  }
  const std::string target = "job.target.ttft=500ms ";
  const Result own = replay("t.csv", trace, target);
  CHECK(reason_against(own) == "misses the latency target at the offered rate");
  const double speed = own.serving->highest_load.value().trace_speed;
  CHECK(speed < 1);
  const auto meets_at = [&](double factor) {
    const Result result =
        replay("t.csv", trace, target + "job.trace_speed=" + std::to_string(speed * factor));
    return result.serving->meets(result.job.serving.target);
  };
  CHECK(meets_at(0.99));
  CHECK_FALSE(meets_at(1.05));
}

TEST_CASE("vLLM sizes a pass by the chip, unless the job says") {
  const auto tokens = [](const char* chip, const char* keys = "") {
    return run(chip, "llama-3.2-1b", std::string("job.kind=serve job.batch=1 ") + keys)
        .job.max_batch_tokens;
  };
  CHECK(tokens("l40s") == 2048);
  CHECK(tokens("a100-sxm-80gb") == 2048);
  CHECK(tokens("h100-sxm") == 8192);
  CHECK(tokens("b200") == 16384);
  CHECK(tokens("b200", "software=trtllm") == 8192);
  CHECK(tokens("l40s", "job.max_batch_tokens=300") == 300);
}

TEST_CASE("A table of deployments is predicted column by column") {
  const Scratch scratch;
  const std::string table = scratch.write(
      "serving.csv",
      "chip,model,chips,workers,tp,prefill_workers,prefill_tp,max_batch,mode,clients,requests,"
      "input_len,"
      "output_len,length_ratio,statistic,ttft_ms,tpot_p99_ms\n"
      "h100-sxm,llama-3.1-8b,4,2,1,1,2,4,closed_loop,12,60,500,50,0.8,median,100,9\n");
  const Serving own =
      *serve_8b(
           "chips=4 plan.dp=2 job.prefill.chips=2 job.prefill.tp=2 job.batch=12 "
           "job.requests=60 job.input_len=500 job.output_len=50 job.length_ratio=0.8 "
           "software.batching.max_sequences=4")
           .serving;
  const std::vector<Prediction> predicted = predict_all(read_measurements(table, {}).rows);
  REQUIRE(predicted.size() == 2);
  CHECK(predicted[0].value.value() == within(own.ttft.p50.value * 1e3, 1e-9));
  CHECK(predicted[1].value.value() == within(own.tpot->p99.value * 1e3, 1e-9));
}

}  // namespace ridgesim
