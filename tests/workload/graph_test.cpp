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
