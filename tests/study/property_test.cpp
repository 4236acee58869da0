#include <fmt/format.h>

#include "api/json.hpp"
#include "support/testing.hpp"

namespace ridgesim {

namespace {

std::string random_machine(Draws& draws) {
  const std::string units = draws.pick<std::string>(
      {"{count: 0}",
       fmt::format("{{count: 4, macs_per_cycle: {{bf16: {0}, fp8: {0}}}}}", draws.size(32, 4096)),
       fmt::format("{{count: 2, kind: systolic, rows: {}, cols: {}, dataflow: {}, double_buffered: "
                   "{}, macs_per_cell: {{bf16: 1}}}}",
                   draws.size(4, 512), draws.size(4, 512), draws.pick({"ws", "os", "is"}),
                   draws.pick({true, false}))});
  std::string yaml = fmt::format("chip:\n  clock: {} MHz\n", draws.size(100, 4000));
  yaml += fmt::format("  cores: {{count: {}, tensor_units: {}, ", draws.size(1, 400), units);
  const double least_sram = mentions(units, "systolic") ? 4096 : 16;
  yaml += fmt::format("sram.capacity: {} KiB}}\n", draws.size(least_sram, 65536));
  yaml += draws.pick<std::string>(
      {"", fmt::format("  caches: [{{name: l2, capacity: {} MiB, bandwidth: 2048 B/cycle}}]\n",
                       draws.size(1, 1000))});
  yaml += fmt::format("  memory: {{kind: hbm3, stacks: {}, stack.capacity: 24 GiB}}\n",
                      draws.pick({0, 1, 4, 12}));
  yaml += fmt::format("  power.limit: {} W\n", draws.pick({0, 300, 2000}));
  yaml += fmt::format("software: {}\n", draws.pick({"ideal", "vllm", "megatron", "torch", "xla"}));
  yaml += fmt::format("chips: {}\n", draws.pick({1, 2, 6, 16}));
  return yaml + fmt::format(
                    "network:\n  - {{name: a, topology: {}, size: 4, link.kind: nvlink4}}\n  - "
                    "{{name: b, topology: fat-tree, link.kind: roce}}\n",
                    draws.pick({"switch", "full-mesh", "ring", "torus-2d"}));
}

std::string random_workload(Draws& draws) {
  std::string yaml = fmt::format("model:\n  layers: {}\n  heads: 12\n", draws.size(1, 12));
  yaml += fmt::format("  hidden: {}\n", 12 * draws.size(4, 400));
  yaml += fmt::format("  vocab: {}\n", draws.size(100, 1e5));
  yaml += draws.pick({"", "  kv_heads: 3\n", "  window: 100\n", "  experts: 8\n  top_k: 2\n",
                      "  latent.kv_rank: 64\n", "  architecture: encoder\n",
                      "  architecture: encoder-decoder\n  encoder_layers: 2\n",
                      "  mixers: recurrent\n  recurrent.heads: 4\n"});
  yaml += fmt::format("job:\n  kind: {}\n", draws.pick({"train", "infer", "serve"}));
  yaml += fmt::format("  batch: {}\n", draws.pick({1, 6, 48}));
  for (const char* key : {"seq_len", "input_len", "output_len"})
    yaml += fmt::format("  {}: {}\n", key, draws.size(1, 3000));
  return yaml;
}

}  // namespace

TEST_CASE("Any valid machine and workload give finite and repeatable rungs that add up") {
  Draws draws(11);
  int simulated = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const std::string machine = random_machine(draws);
    const std::string workload = random_workload(draws);
    INFO(machine << workload);
    const api::Inputs inputs = api::load_sources(api::parse_source(machine, false, "m"),
                                                 api::parse_source(workload, true, "w"));
    const RunOptions options{.remedies = false, .curve = false};
    Result result;
    // A batch may leave no plan, as when it is smaller than the replicas that the chips must make.
    if (const std::string error = error_of([&] { result = api::run(inputs, options); });
        !error.empty()) {
      CHECK(mentions(error, "must divide"));
      continue;
    }
    ++simulated;
    for (const Metric& metric : metrics()) {
      INFO(metric.key);
      const double value = metric.read(result).value_or(0);
      CHECK((std::isfinite(value) && value >= 0));
    }
    CHECK(result.time.positive());
    CHECK(result.mfu() <= 1);
    double sum = 0;
    for (const Rung& own : result.gap) sum += own.time.value;
    CHECK(sum == within(result.time.value, 1e-9));
    CHECK(api::to_json(api::run(inputs, options)) == api::to_json(result));
  }
  CHECK(simulated > 100);
}

}  // namespace ridgesim
