#include <fmt/format.h>

#include "support/testing.hpp"

namespace ridgesim {

namespace {

Result run_graph(const std::string& operators, const std::string& overrides = "") {
  const Scratch scratch;
  return run("dgx-h100", scratch.write("g.yaml", "graph:\n  operators:\n" + operators),
             "software=ideal " + overrides);
}

const std::string product = "    - {name: a, op: gemm, m: 8192, n: 8192, k: 8192}\n";

}  // namespace

TEST_CASE("A graph's operators are counted and repeated") {
  const Result once = run_graph(product);
  CHECK((once.flops_per_chip * once.time).value == Approx(2 * std::pow(8192, 3)));
  const Result many = run_graph(product, "graph.repeat=10");
  CHECK(many.time.value == Approx(10 * once.time.value));
  CHECK(many.memory[MemoryKind::weights].value == 10 * 2 * 8192 * 8192);
  CHECK_FALSE(run_graph(product, "graph.repeat=1000").fits());
}

TEST_CASE("A collective overlaps whatever does not wait for it in any order of listing") {
  const double compute = run_graph(product).time.value;
  const double transfer = run_graph("    - {name: s, op: all_reduce, size: 128 MiB}\n").time.value;
  CHECK(run_graph("    - {name: s, op: all_reduce, size: 128 MiB, after: a}\n" + product)
            .time.value == Approx(compute + transfer));
  CHECK(run_graph("    - {name: s, op: all_reduce, size: 128 MiB}\n" + product).time.value ==
        Approx(compute));
}

TEST_CASE("Collectives that overlap share the links that they both use") {
  const auto time = [](const std::string& operators, Fidelity fidelity, const char* machine,
                       const std::string& keys) {
    const Scratch scratch;
    const std::string path = scratch.write("g.yaml", "graph:\n  operators:\n" + operators);
    return api::run(api::load(machine, path, words_of("software=ideal " + keys)), {fidelity})
        .time.value;
  };
  const auto gather = [](const char* name, const char* size, Count ranks, Count stride) {
    return fmt::format("    - {{name: {}, op: all_gather, size: {}, ranks: {}, stride: {}}}\n",
                       name, size, ranks, stride);
  };
  for (const Fidelity fidelity : all<Fidelity>()) {
    const auto on_nodes = [&](const std::string& operators) {
      return time(operators, fidelity, "dgx-h100", "chips=32");
    };
    const std::string near = gather("a", "4 GB", 2, 1);
    const std::string far = gather("b", "4 GB", 2, 2);
    const std::string across = gather("c", "0.3 GB", 4, 8);
    CHECK(on_nodes(near + far) == within(on_nodes(near) + on_nodes(far), 0.02));
    CHECK(on_nodes(near + across) == within(std::max(on_nodes(near), on_nodes(across)), 1e-6));

    // On a 4 x 4 x 4 torus these lie along different axes.
    const auto on_torus = [&](const std::string& operators) {
      return time(operators, fidelity, "tpu-v5p-pod", "chips=64");
    };
    const std::string first = gather("a", "1 GB", 4, 1);
    CHECK(on_torus(first + gather("b", "1 GB", 4, 4)) == within(on_torus(first), 1e-6));
    CHECK(on_torus(first + gather("b", "1 GB", 2, 1)) > 1.3 * on_torus(first));
  }
}

TEST_CASE("A running collective takes its share of the cores") {
  const std::string sum = "    - {name: s, op: all_reduce, size: 128 MiB}\n";
  const double transfer = run_graph(sum).time.value;
  CHECK(run_graph(sum + product, "software.overlap.core_share=0.25").time.value ==
        Approx(run_graph(product).time.value + 0.25 * transfer));
}

TEST_CASE("Detailed fidelity names the busiest links") {
  const Scratch scratch;
  const std::string path = scratch.write(
      "g.yaml",
      "graph:\n  operators:\n    - {name: a, op: all_gather, size: 8 GB, ranks: 4, stride: 8}\n"
      "    - {name: b, op: all_gather, size: 1 GB, ranks: 8}\n");
  const api::Inputs inputs = api::load("dgx-h100", path, {"chips=32"});
  const Result result = api::run(inputs, {Fidelity::detailed});
  REQUIRE(result.busiest_links.size() == 2);
  CHECK(result.busiest_links[0].tier == inputs.scenario.machine.network[1].name);
  // Each rank sends three quarters of 8 GB at 400 Gb/s, less what the protocol takes.
  CHECK(result.busiest_links[0].busy.value ==
        within(6e9 / 50e9 / inputs.scenario.machine.network[1].link.efficiency, 1e-6));
  CHECK(result.busiest_links[0].utilisation == within(1, 0.05));
  CHECK(result.busiest_links[1].utilisation < 0.05);
  CHECK(api::run(inputs).busiest_links.empty());
}

TEST_CASE("A list of many operators is read and written back") {
  std::string operators = "    - {name: n0, op: gelu, rows: 64, cols: 64}\n";
  for (int i = 1; i < 2500; ++i)
    operators +=
        fmt::format("    - {{name: n{}, op: gelu, rows: 64, cols: 64, after: n{}}}\n", i, i - 1);
  const Scratch scratch;
  const Workload long_list =
      api::load_workload(scratch.write("g.yaml", "graph:\n  operators:\n" + operators));
  CHECK(api::load_workload(scratch.write("h.yaml", api::to_yaml(long_list))).graph ==
        long_list.graph);
  CHECK(run_graph(operators).time.value ==
        Approx(2500 * run_graph(operators.substr(0, operators.find('\n') + 1)).time.value));
}

TEST_CASE("Cycles and dangling names and idle keys are errors") {
  const auto error = [](const std::string& operators) {
    return error_of([&] { run_graph(operators); });
  };
  const std::string cycle = error(
      "    - {name: a, op: add, rows: 1, cols: 1, after: b}\n    - {name: b, op: add, rows: 1, "
      "cols: 1, after: a}\n");
  CHECK(mentions(cycle, "g.yaml:4"));
  CHECK(mentions(cycle, "a waits for b waits for a"));
  const std::string several = error("    - {name: a, op: gemm, m: 1, n: 1, rows: 4, after: c}\n");
  for (const char* part : {"no operator is named 'c'", "a.k: is missing", "a.rows: does not apply"})
    CHECK(mentions(several, part));
  CHECK(mentions(error("    - {name: a, op: gem}\n"), "did you mean 'gemm'"));
  CHECK(mentions(error("    - {name: a, op: all_reduce, size: 1 MB, ranks: 9}\n"),
                 "more than the 8 chips"));
}

TEST_CASE("Graphviz has a node for each operator and an edge for each dependency") {
  const std::string dot = api::to_dot(api::load_workload("parallel-layer", {"name=a\"b"}));
  CHECK(dot.starts_with("digraph \"a\\\"b\""));
  CHECK(std::ranges::count(dot, '>') == 10);
  CHECK(mentions(api::to_dot(api::load_workload("mixtral-8x7b", {"plan.tp=2"})), "all_reduce"));
}

}  // namespace ridgesim
