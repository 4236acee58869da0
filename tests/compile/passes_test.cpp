#include <algorithm>

#include "compile/compiler.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

constexpr double tokens = 4096;
constexpr double hidden = 4096;
constexpr double inner = 14'336;

/// Llama 3.1 8B, for one micro-batch on one chip.
Result step(const std::string& keys) {
  return run("h200-sxm", "llama-3.1-8b",
             "job.kind=train job.batch=1 job.seq_len=4096 software=ideal " + keys);
}

/// The calls of an operator in each of the 32 layers, and the bytes that they move together.
std::pair<double, double> per_layer(const Result& result, const std::string& name, Phase phase) {
  const auto found = std::ranges::find_if(
      result.ops, [&](const OpCost& op) { return op.name == name && op.phase == phase; });
  if (found == result.ops.end()) return {};
  return {found->count / 32, found->count * found->bytes.value / 32};
}

/// Bytes for each token that one more layer adds.
double saved_per_layer(const std::string& keys) {
  const auto saved = [&](const char* layers) {
    return step(keys + layers).memory[MemoryKind::activations];
  };
  return (saved(" model.layers=5") - saved(" model.layers=4")).value / tokens;
}

const std::string no_recompute = "plan.recompute=none ";

}  // namespace

TEST_CASE("A gated activation is one kernel or two and moves what they read and write") {
  const auto passes = [](const Result& result, Phase phase) {
    const auto [calls, bytes] = per_layer(result, "activation", phase);
    return std::pair(calls, std::round(bytes / (2 * tokens * inner)));
  };
  const Result fused = step(no_recompute);
  CHECK(passes(fused, Phase::forward) == std::pair(1.0, 3.0));
  CHECK(passes(fused, Phase::backward) == std::pair(1.0, 5.0));
  // silu reads 1 and writes 1, and the product reads 2 and writes 1. Each of the three gradients
  // reads 2 and writes 1.
  const Result apart =
      step(no_recompute + "software.fusion.activation=false software.fusion.elementwise=false");
  CHECK(passes(apart, Phase::forward) == std::pair(2.0, 5.0));
  CHECK(passes(apart, Phase::backward) == std::pair(3.0, 9.0));
}

TEST_CASE("An unfused norm pays for its casts and keeps its fp32 copy") {
  const std::string eager =
      no_recompute + "software.fusion.elementwise=false software.fusion.residual=false ";
  const auto [calls, bytes] =
      per_layer(step(eager + "software.fusion.norm=false"), "norm", Phase::forward);
  // In 16-bit passes: widen 3, square 4, mean 2, scale 4, narrow 3 and gain 2.
  CHECK(calls == 2 * 8);
  CHECK(bytes / (2 * tokens * hidden) == within(2 * 18, 0.01));
  // Each keeps its widened input and its normalised values, in place of its input.
  CHECK(saved_per_layer(eager + "software.fusion.norm=false") - saved_per_layer(eager) ==
        within(2 * 4 * hidden, 0.01));
}

TEST_CASE("Each fusion key changes the kernels that it names") {
  const auto calls = [](const std::string& keys, const char* name, Phase phase = Phase::forward) {
    return per_layer(step(no_recompute + "software.fusion.elementwise=false " + keys), name, phase)
        .first;
  };
  CHECK(calls("", "qkv") == 1);
  CHECK(calls("software.fusion.projections=false", "qkv") == 3);
  CHECK(calls("", "residual") == 0);
  CHECK(calls("software.fusion.residual=false", "residual") == 2);
  CHECK(calls("", "rope") == 1);
  CHECK(calls("software.fusion.rope=false", "rope") == 2 * 5);
  CHECK(calls("", "accumulate", Phase::backward) == 0);
  CHECK(calls("software.fusion.accumulation=false", "accumulate", Phase::backward) * 32 ==
        4 * 32 + 1);
  // Only attention's output has no vector kernel before it to write it narrow.
  CHECK(calls("job.dtype=fp8", "cast") == 1);
  CHECK(calls("job.dtype=fp8 software.fusion.cast=false", "cast") == 4);
}

TEST_CASE("A layer saves the tensors that its gradients read") {
  // In 16 bits: each norm's input and output, q, k and v, attention's output, and the gate's two.
  const double attention = hidden + 2 * 1024;
  const double all = 2 * (4 * hidden + attention + hidden + 2 * inner);
  CHECK(saved_per_layer(no_recompute) == Approx(all));
  CHECK(saved_per_layer("plan.recompute=selective") == Approx(all - 2 * 2 * hidden));
  CHECK(saved_per_layer("plan.recompute_operators=attention") == Approx(all - 2 * hidden));
  CHECK(saved_per_layer("plan.recompute_operators=mlp_up,activation") ==
        Approx(all - 2 * 2 * inner));
  CHECK(saved_per_layer("plan.recompute=full") == Approx(2 * hidden));
}

TEST_CASE("Recompute can be kept to some layers of each chunk") {
  const Result none = step(no_recompute);
  const Result full = step("plan.recompute=full");
  const Result quarter = step("plan.recompute_layers=8");
  CHECK(quarter.plan.recompute == Recompute::full);
  CHECK((quarter.time - none.time) / (full.time - none.time) == Approx(0.25));
  const auto saved = [](const Result& result) { return result.memory[MemoryKind::activations]; };
  CHECK((saved(none) - saved(quarter)) / (saved(none) - saved(full)) == within(0.25, 0.05));
  CHECK(step("plan.recompute_layers=99").time.value == Approx(full.time.value));
  CHECK(per_layer(step("chips=2 plan.pp=2 plan.vpp=1 plan.recompute_layers=8"), "qkv_recompute",
                  Phase::backward)
            .first == 8.0 / 32);

  CHECK(mentions(error_of([] { step("plan.recompute_operators=atention"); }),
                 "did you mean 'attention'"));
  CHECK(mentions(error_of([] { step(no_recompute + "plan.recompute_layers=2"); }),
                 "plan.recompute=full"));
  CHECK(mentions(error_of([] { step("plan.recompute=full plan.recompute_operators=norm"); }),
                 "plan.recompute=selective"));
}

TEST_CASE("Tensor ranks need Megatron's collectives and no others") {
  const auto collectives = [](const std::string& keys) {
    const Result result = step(no_recompute + "chips=8 plan.tp=8 " + keys);
    std::map<std::string, double> in_a_layer;
    for (const OpCost& op : result.ops) {
      if (op.collective)
        in_a_layer[std::string(name(op.phase)) + " " + op.name] = std::floor(op.count / 32);
    }
    return in_a_layer;
  };
  using Counts = std::map<std::string, double>;
  CHECK(collectives("plan.sequence_parallel=false") ==
        Counts{{"forward tp_all_reduce", 2}, {"backward tp_all_reduce", 2}});
  // The two inputs that were saved in parts are gathered again.
  CHECK(collectives("") == Counts{{"forward tp_all_gather", 2},
                                  {"forward tp_reduce_scatter", 2},
                                  {"backward tp_all_gather", 4},
                                  {"backward tp_reduce_scatter", 2}});
  CHECK(collectives("plan.sequence_parallel=false model.parallel_block=true") ==
        Counts{{"forward tp_all_reduce", 1}, {"backward tp_all_reduce", 1}});
}

TEST_CASE("A change of hardware compiles nothing again") {
  const Workload workload = api::load_workload("llama-3.1-8b");
  const std::shared_ptr<Compiler> first = Compiler::shared(workload, {});
  const Program program = first->compile(single_chip_plan(), {});
  CHECK(Compiler::shared(api::load_workload("llama-3.1-8b", {"job.batch=9"}), {})
            ->compile(single_chip_plan(), {})
            .blocks == program.blocks);
  CHECK(Compiler::shared(api::load_workload("llama-3.1-8b", {"model.ffn=9"}), {}) != first);
}

}  // namespace ridgesim
