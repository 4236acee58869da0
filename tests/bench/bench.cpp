// Measures speed and memory against their targets. Each figure is the median of several runs.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>

#include "api/study.hpp"
#include "api/sweep.hpp"
#include "base/format.hpp"
#include "base/statistics.hpp"
#include "execute/step_memory.hpp"
#include "support/process.hpp"

namespace ridgesim {
namespace {

Seconds median_time(int repeats, const std::function<void()>& work) {
  std::vector<double> times;
  for (int i = 0; i < repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return Seconds{quantile(times, 0.5)};
}

template <class Figure>
void report(const std::string& name, Figure measured, Figure target) {
  fmt::print("| {} | {} | {}{} |\n", name, pretty(measured), pretty(target),
             measured <= target ? "" : ", missed");
}

void whole_process(const std::string& name, const std::string& arguments, Seconds time,
                   Bytes memory) {
  const Scratch scratch;
  Scratch::Outcome outcome;
  report(name + ", whole process", median_time(7, [&] { outcome = scratch.ridgesim(arguments); }),
         time);
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  report("The same, peak memory", Bytes{outcome.peak_bytes}, memory);
}

void kernels() {
  const Machine machine = api::load_machine("h100-sxm");
  const KernelContext context{machine.chip, machine.software, true};
  constexpr int shapes = 2000;
  const Seconds all = median_time(5, [&] {
    for (int i = 0; i < shapes; ++i) {
      time_kernel(context, Product{.m = std::round(std::pow(2, i % 57 / 4.0)),
                                   .n = 256.0 * (1 + i % 97),
                                   .k = 256.0 * (1 + i % 61)});
    }
  });
  report("Map and time a new product shape", all / shapes, microseconds(30));
  report("An 8192-cubed product, detailed",
         median_time(3,
                     [&] {
                       time_kernel(context, Product{.m = 8192, .n = 8192, .k = 8192},
                                   Fidelity::detailed);
                     }),
         Seconds{0.5});
}

/// From the plan to the step's cost, with blocks compiled and kernels memoised.
Seconds step_time(Count chips, Count batch) {
  const api::Inputs inputs =
      api::load("a100-sxm-80gb", "gpt-3-175b-pretrain",
                split(fmt::format("chips={} job.batch={} plan.tp=8 plan.pp=8 plan.vpp=3 "
                                  "plan.micro_batch=1 plan.recompute=full plan.zero=1",
                                  chips, batch),
                      " "));
  Simulator simulator(inputs.scenario.machine, inputs.scenario.workload, Fidelity::fast);
  const Plan plan = choose_plan(simulator, inputs.scenario.workload.plan);
  return median_time(501, [&] {
    const Program program = simulator.compile(plan);
    const TimedBlocks timed = time_blocks(simulator, program, size_blocks(simulator, program));
    step_memory(simulator, program, timed);
    simulate_step(simulator, program, timed);
  });
}

void search() {
  const api::Inputs inputs = api::load("a100-sxm-80gb", "gpt-3-175b-pretrain", {"chips=4096"});
  PlanRanking ranking;
  const Seconds time = median_time(3, [&] { ranking = api::search(inputs, 1).ranking; });
  report(fmt::format("Best plan for GPT-3 175B on 4,096 A100s ({} considered, {} simulated)",
                     pretty_count(ranking.considered), pretty_count(ranking.simulated)),
         time, Seconds{1});
}

/// Each operator has its own name and weights, so nothing folds.
void large_graph() {
  constexpr int operators = 20'000;
  std::string yaml = fmt::format(
      "graph:\n  blocks:\n  - name: all\n    outputs: [t{}]\n    tensors:\n"
      "    - {{name: t0, op: input, shape: [8, 128, 256]}}\n",
      operators);
  for (int i = 1, width = 256; i <= operators; i += 2) {
    const int inputs = std::exchange(width, 128 + 8 * (i * 7 % 53));
    yaml += fmt::format(
        "    - {{name: w{1}, op: weight, shape: [{3}, {4}]}}\n"
        "    - {{name: t{1}, op: linear, inputs: [t{0}, w{1}], shape: [8, 128, {3}]}}\n"
        "    - {{name: t{2}, op: elementwise, function: gelu, inputs: [t{1}], shape: [8, 128, "
        "{3}]}}\n",
        i - 1, i, i + 1, width, inputs);
  }
  const Scratch scratch;
  const std::string path = scratch.write("graph.yaml", yaml);
  const api::Inputs inputs = api::load("h100-sxm", path);
  // Another workload in between makes each run compile the graph again.
  const api::Inputs other = api::load("h100-sxm", "parallel-layer");
  report("A graph of 20,000 operators, compiled and run",
         median_time(5,
                     [&] {
                       api::run(other);
                       api::run(inputs);
                     }),
         Seconds{1});
  report("The same from its 2 MB of YAML, whole process",
         median_time(5,
                     [&] {
                       if (Scratch().ridgesim("run h100-sxm " + path).status != 0)
                         throw std::runtime_error("the graph did not run");
                     }),
         Seconds{1});
}

void serving() {
  const std::string job =
      "run dgx-h100 llama-3.1-70b job.kind=serve job.batch=64 job.input_len=1024 "
      "job.output_len=256 job.requests=";
  whole_process("Serving 10,000 requests from 64 clients", job + "10000", Seconds{1}, Bytes{200e6});
  const auto loop = [](Count requests) {
    const api::Inputs inputs = api::load(
        "dgx-h100", "llama-3.1-70b",
        split(fmt::format("job.kind=serve job.output_len=256 plan.tp=8 job.requests={}", requests),
              " "));
    return median_time(5, [&] { api::run(inputs, {.curve = false}); });
  };
  report("Its event loop for 1,000,000, against twelve times 100,000", loop(1'000'000),
         12 * loop(100'000));
}

void deployments() {
  whole_process("`deploy` for Llama 3.1 70B on 32 chips",
                "deploy dgx-h100 llama-3.1-70b chips=32 job.target.ttft=1s job.target.tpot=30ms",
                Seconds{1}, Bytes{500e6});
  whole_process(
      "`deploy` for DeepSeek-R1 on an NVL72, with 1,024 tokens in and out",
      "deploy gb200-nvl72 deepseek-r1 job.output_len=1024 job.target.ttft=2s job.target.tpot=25ms",
      Seconds{5}, Bytes{500e6});
}

/// Each prompt has four blocks. The first is one of ten, and the second one of a thousand.
void long_trace() {
  std::string rows;
  for (Count request = 0; request < 1'000'000; ++request) {
    rows += fmt::format(
        R"({{"timestamp": {}, "input_length": {}, "output_length": {}, "hash_ids": [{}, {}, {}, {}]}})"
        "\n",
        request * 10, 1600 + request * 37 % 400, 20 + request * 53 % 200, request % 10,
        10 + request % 1000, 2000 + 2 * request, 2001 + 2 * request);
  }
  const Scratch scratch;
  const std::string job = "run dgx-h100 llama-3.1-8b job.kind=serve plan.dp=8 --quick job.trace=" +
                          scratch.write("trace.jsonl", rows);
  report("A trace of 1,000,000 requests with cached blocks, from its file, whole process",
         median_time(3,
                     [&] {
                       if (Scratch().ridgesim(job).status != 0)
                         throw std::runtime_error("the trace did not run");
                     }),
         Seconds{5});
}

/// Whole processes, each with a new database.
Scratch::Outcome sweep(const std::string& arguments) {
  const Scratch::Outcome outcome = Scratch().ridgesim("sweep " + arguments);
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return outcome;
}

void report_rate(const std::string& name, double measured, double target, const char* unit) {
  fmt::print("| {} | {}{} | {}{}{} |\n", name, pretty_number(measured), unit, pretty_number(target),
             unit, measured >= target ? "" : ", missed");
}

void sweeps() {
  const std::string chat =
      "dgx-h100 llama-3.1-70b-chat plan.tp=8 chip.cores.count=81..180 chip.memory.stacks=3..12 ";
  const std::string small = chat + "chip.clock=1001..1020MHz --jobs ";
  const Seconds one = median_time(3, [&] { sweep(small + "1"); });
  report_rate("Sweep of Llama 3.1 70B inference, stored, one core", 20'000 / one.value, 2000,
              " points/s");
  report_rate("Two threads against one", one / median_time(3, [&] { sweep(small + "2"); }), 1.8,
              " times");
  const Seconds steps = median_time(3, [] {
    sweep(
        "llama3-cluster llama-3.1-405b-pretrain chip.cores.count=81..180 chip.memory.stacks=5..14 "
        "--jobs 1");
  });
  report_rate("Sweep of the Llama 3.1 405B step, stored, one core", 1000 / steps.value, 300,
              " points/s");
  report("A stored sweep of 1,000,000 points, peak memory",
         Bytes{sweep(chat + "chip.clock=1001..2000MHz").peak_bytes}, Bytes{300e6});
}

/// Pairs of stored sweeps on one core, which differ only in having evidence for intervals.
void interval_cost() {
  const auto one_thread = api::limit_threads(1);
  const api::Sweep with = api::plan_sweep(
      {api::machine_source("dgx-h100")}, {api::workload_source("llama-3.1-70b-chat")},
      {.arguments = {"plan.tp=8", "chip.cores.count=81..180", "chip.memory.stacks=3..12"}});
  SweepSpace space = with.sweeper->space();
  space.evidence = nullptr;
  api::Sweep without = with;
  without.sweeper = std::make_shared<Sweeper>(space);
  const auto time_of = [](const api::Sweep& plan) {
    const Scratch scratch;
    return median_time(1, [&] { api::sweep(plan, {.database = scratch.path("bench.db")}); });
  };
  std::vector<double> ratios(21);
  std::ranges::generate(ratios, [&] { return time_of(with) / time_of(without); });
  const double added = quantile(ratios, 0.5) - 1;
  fmt::print("| What intervals add to a stored sweep | {} | 10%{} |\n", percent(added),
             added <= 0.1 ? "" : ", missed");
}

/// A mixed-precision checkpoint lists the format of every expert's every matrix.
void configs() {
  const Scratch scratch;
  const auto load_time = [&](const std::string& quantisation) {
    const std::string path =
        scratch.write("config.json", R"({"model_type": "deepseek_v32", "quantization_config": )" +
                                         quantisation + "}");
    return median_time(11, [&] { api::describe_source(api::workload_source(path)); });
  };
  report("Load a config of DeepSeek-V3.2, with patterns to ignore",
         load_time(R"({"quant_algo": "NVFP4", "ignore": ["re:.*self_attn.*", "*.mlp.gate*"]})"),
         Seconds{0.02});
  std::vector<std::string> listed;
  for (int layer = 3; layer < 61; ++layer) {
    for (int expert = 0; expert < 256; ++expert) {
      for (const char* matrix : {"gate", "up", "down"})
        listed.push_back(
            fmt::format(R"("model.layers.{}.mlp.experts.{}.{}_proj": {{"quant_algo": "NVFP4"}})",
                        layer, expert, matrix));
    }
  }
  report("The same with a list of 3.2 MB",
         load_time(R"({"quantized_layers": {)" + join(listed) + "}}"), Seconds{0.2});
}

void benchmarks() {
  fmt::print("| Benchmark | Measured | Target |\n|---|---|---|\n");
  whole_process("Llama 3.1 405B on 16,384 chips", "run llama3-cluster llama-3.1-405b-pretrain",
                Seconds{0.05}, Bytes{100e6});
  kernels();
  configs();
  report("A GPT-3 175B step on 64 chips, kernels memoised", step_time(64, 64), microseconds(250));
  report("The same on 500,032 chips, against twice 1,024", step_time(500'032, 500'032),
         2 * step_time(1024, 1024));
  search();
  serving();
  deployments();
  sweeps();
  interval_cost();
  // These are last, since a child's peak memory starts at this process's.
  large_graph();
  long_trace();
}

}  // namespace
}  // namespace ridgesim

int main() {
  try {
    ridgesim::benchmarks();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
