#include <fmt/format.h>

#include "support/testing.hpp"

namespace ridgesim {
namespace {

/// An embedding, four pre-norm layers of width 512 with 8 heads, and a tied head, for 2 x 128
/// tokens.
constexpr const char* small_transformer = R"(graph:
  batch: 2
  tokens: 256
  blocks:
  - name: start
    tensors:
    - {name: ids, op: input, shape: [2, 128], type: index}
    - {name: table, op: weight, shape: [1000, 512]}
    - {name: words, op: gather, inputs: [table, ids], shape: [2, 128, 512]}
  - name: layers
    repeat: 4
    tensors:
    - {name: x, op: carry, inputs: [words, y], shape: [2, 128, 512]}
    - {name: gain, op: weight, shape: [512]}
    - {name: normed, op: rmsnorm, inputs: [x, gain], axes: [2], shape: [2, 128, 512]}
    - {name: w_in, op: weight, shape: [512, 512]}
    - {name: wide, op: linear, inputs: [normed, w_in], shape: [2, 128, 512]}
    - {name: split, op: reshape, inputs: [wide], shape: [2, 128, 8, 64]}
    - {name: q, op: transpose, inputs: [split], axes: [0, 2, 1, 3], shape: [2, 8, 128, 64]}
    - {name: mixed, op: attention, inputs: [q, q, q], causal: true, shape: [2, 8, 128, 64]}
    - {name: back, op: transpose, inputs: [mixed], axes: [0, 2, 1, 3], shape: [2, 128, 8, 64]}
    - {name: flat, op: reshape, inputs: [back], shape: [2, 128, 512]}
    - {name: w_out, op: weight, shape: [512, 512]}
    - {name: out, op: linear, inputs: [flat, w_out], shape: [2, 128, 512]}
    - {name: y, op: elementwise, inputs: [x, out], shape: [2, 128, 512]}
  - name: end
    outputs: [logits]
    tensors:
    - {name: logits, op: linear, inputs: [y, table], shape: [2, 128, 1000]}
)";

constexpr double forward_flops =
    4 * (2 * 2 * 256.0 * 512 * 512 + 2 * 2 * 8 * (128 * 129 / 2.0) * 128) + 2 * 256.0 * 512 * 1000;
constexpr double parameters = 1000 * 512 + 4 * (512 + 2 * 512 * 512);

Result run_text(const std::string& yaml, const std::string& keys = "") {
  const Scratch scratch;
  return run("h100-sxm", scratch.write("g.yaml", yaml), "software=ideal " + keys);
}

/// One block, whose tensor `y` is returned.
std::string one_block(const std::vector<std::string>& tensors) {
  std::string yaml = "graph:\n  blocks:\n  - name: all\n    outputs: [y]\n    tensors:\n";
  for (const std::string& tensor : tensors) yaml += "    - {" + tensor + "}\n";
  return yaml;
}

double model_flops(const Result& result) {
  return (result.flops_per_chip * result.time).value * real(result.chips);
}

double calls(const Result& result, const std::string& name) {
  double count = 0;
  for (const OpCost& op : result.ops) count += op.name == name ? op.count : 0;
  return count;
}

}  // namespace

TEST_CASE("An imported graph has its own FLOPs at any batch and for any steps") {
  const Result once = run_text(small_transformer);
  CHECK(model_flops(once) == Approx(forward_flops));
  CHECK(once.memory[MemoryKind::weights].value == 2 * parameters);
  CHECK(once.tokens_per_s == Approx(256 / once.time.value));
  CHECK(model_flops(run_text(small_transformer, "job.batch=7")) == Approx(3.5 * forward_flops));
  CHECK(run_text(small_transformer, "job.steps=50").time.value == Approx(50 * once.time.value));
  CHECK(run_text(small_transformer, "job.dtype=fp32").memory[MemoryKind::weights].value ==
        4 * parameters);
  CHECK(run_text(small_transformer, "job.dtype=fp8").memory[MemoryKind::weights].value ==
        parameters + 4 * 512);
}

TEST_CASE("An imported graph trains under every kind of plan that its rules allow") {
  for (const char* plan :
       {"", "chips=8 plan.dp=8 plan.zero=3", "chips=8 plan.tp=8",
        "chips=4 plan.tp=4 plan.sequence_parallel=false",
        "chips=8 plan.tp=2 plan.pp=2 plan.vpp=2 plan.recompute=full",
        "chips=4 plan.pp=4 plan.schedule=dualpipe", "chips=2 plan.tp=2 job.dtype=fp8",
        "chips=2 plan.tp=2 software.fusion.attention=false software.fusion.norm=false"}) {
    INFO(plan);
    CHECK(model_flops(run_text(small_transformer, std::string("job.kind=train job.batch=16 ") +
                                                      plan)) == Approx(3 * 8 * forward_flops));
  }
  const Result sharded =
      run_text(small_transformer, "job.kind=train chips=8 plan.dp=8 plan.zero=3");
  CHECK(sharded.job.batch == 16);
  CHECK(sharded.memory[MemoryKind::optimizer].value == Approx(12 * parameters / 8));

  // Heads stay split from one projection to the next, so a layer has one sum. The embedding has
  // another.
  const Result cut = run_text(small_transformer, "chips=8 plan.tp=8");
  CHECK(calls(cut, "tp_all_reduce") == 4 + 1);
  CHECK(calls(cut, "tp_all_gather") == 1);
  CHECK(cut.memory[MemoryKind::weights].value == 2 * ((parameters - 4 * 512) / 8 + 4 * 512));
}

TEST_CASE("Gradients stop below the lowest weight that is trained") {
  const auto flops = [](const std::string& frozen) {
    std::string keys = "job.kind=train";
    for (const std::string& weight : words_of(frozen))
      keys += " graph.blocks." + weight + ".trained=false";
    return model_flops(run_text(small_transformer, keys));
  };
  const double product = 2 * 256.0 * 512 * 512;
  const double attention = 2 * 2 * 8 * (128 * 129 / 2.0) * 128;
  const double head = 2 * 256.0 * 512 * 1000;
  // With only the second projections trained, each has a weight gradient, and the first layer
  // needs nothing else.
  CHECK(flops("start.tensors.table layers.tensors.gain layers.tensors.w_in") ==
        Approx(forward_flops + head + 4 * product + 3 * (2 * product + 2 * attention)));
}

TEST_CASE("A plan that an imported graph cannot follow is refused with the reason") {
  const auto error = [](const std::string& yaml, const char* keys) {
    return error_of([&] { run_text(yaml, keys); });
  };
  CHECK(mentions(error(small_transformer, "chips=16 plan.tp=16"), "so it must divide 8"));
  CHECK(mentions(error(small_transformer, "chips=8 plan.pp=8"), "the graph's 6 blocks"));
  CHECK(mentions(error(small_transformer, "chips=2 plan.cp=2"), "which axes hold a sequence"));
  CHECK(mentions(error(small_transformer, "job.kind=serve"), "give infer or train"));
  const std::string convolution =
      one_block({"name: x, op: input, shape: [1, 8, 9, 9]",
                 "name: w, op: weight, shape: [8, 8, 1, 1], trained: false",
                 "name: y, op: convolution, inputs: [x, w], shape: [1, 8, 9, 9]"});
  CHECK(mentions(error(convolution, "chips=2 plan.tp=2"), "convolutions are 100"));
  CHECK(mentions(error(convolution, "job.kind=train"), "nothing to train"));
}

TEST_CASE("A convolution counts each tap of each output and reads its image once") {
  const auto convolve = [](const char* weight, const char* keys, const char* output,
                           const char* job = "") {
    return run_text(one_block({"name: x, op: input, shape: [32, 64, 56, 56]",
                               fmt::format("name: w, op: weight, shape: {}", weight),
                               fmt::format("name: y, op: convolution, inputs: [x, w], {}shape: {}",
                                           keys, output)}),
                    job);
  };
  const double image = 32 * 56 * 56;
  const Result plain = convolve("[128, 64, 3, 3]", "", "[32, 128, 56, 56]");
  CHECK(model_flops(plain) == Approx(2 * image * 128 * 64 * 9));
  CHECK(plain.ops[0].bytes.value == within(2 * image * (64 + 128), 0.01));
  CHECK(model_flops(convolve("[128, 16, 3, 3]", "groups: 4, ", "[32, 128, 28, 28]")) ==
        Approx(2 * image / 4 * 128 * 16 * 9));
  CHECK(model_flops(convolve("[64, 32, 4, 4]", "transposed: true, ", "[32, 32, 112, 112]")) ==
        Approx(2 * image * 64 * 32 * 16));
  const Result depthwise = convolve("[64, 1, 7, 7]", "groups: 64, ", "[32, 64, 56, 56]");
  CHECK(model_flops(depthwise) == Approx(2 * image * 64 * 49));
  CHECK(depthwise.ops[0].limit.starts_with("vector units"));
  // The image needs no gradient, so training adds only the weight's.
  CHECK(model_flops(convolve("[128, 64, 3, 3]", "", "[32, 128, 56, 56]", "job.kind=train")) ==
        Approx(2 * model_flops(plain)));
}

TEST_CASE("Vector operators move their own tensors and a compiler fuses a run of them") {
  const double size = 2.0 * 4096 * 4096;
  const auto moved = [](const std::vector<std::string>& tensors,
                        const char* keys = "software.fusion.elementwise=false") {
    std::vector<std::string> all{"name: x, op: input, shape: [4096, 4096]"};
    all.insert(all.end(), tensors.begin(), tensors.end());
    double bytes = 0;
    for (const OpCost& op : run_text(one_block(all), keys).ops) bytes += op.count * op.bytes.value;
    return bytes;
  };
  CHECK(moved({"name: y, op: pooling, inputs: [x], window: 4, shape: [2048, 2048]"}) ==
        Approx(1.25 * size));
  CHECK(moved({"name: y, op: scan, inputs: [x], axes: [1], shape: [4096, 4096]"}) ==
        Approx(2 * size));
  CHECK(moved({"name: y, op: top_k, inputs: [x], axes: [1], shape: [4096, 1024]"}) ==
        Approx(1.25 * size));
  CHECK(moved({"name: y, op: concat, inputs: [x, x], axes: [0], shape: [8192, 4096]"}) ==
        Approx(4 * size));
  CHECK(moved({"name: i, op: input, shape: [8], type: index",
               "name: y, op: gather, inputs: [x, i], shape: [8, 4096]"}) ==
        within(2 * size / 512, 0.01));
  const std::vector<std::string> centred{
      "name: mean, op: reduce, inputs: [x], axes: [1], shape: [4096, 1]",
      "name: spread, op: broadcast, inputs: [mean], shape: [4096, 4096]",
      "name: less, op: elementwise, inputs: [x, spread], shape: [4096, 4096]",
      "name: y, op: elementwise, function: exp, inputs: [less], shape: [4096, 4096]"};
  CHECK(moved(centred) == within(5 * size, 0.001));
  CHECK(moved(centred, "") == within(3 * size, 0.001));
}

TEST_CASE("Memory is the most that is alive at once") {
  // x lives on as a skip while a, which is four times as large, is made and then reduced to b.
  const std::vector<std::string> tensors{
      "name: x, op: input, shape: [1024, 1024]",
      "name: a, op: copy, inputs: [x], shape: [1024, 4096]",
      "name: b, op: pooling, inputs: [a], window: 4, shape: [1024, 1024]",
      "name: y, op: elementwise, inputs: [x, b], shape: [1024, 1024]"};
  CHECK(run_text(one_block(tensors)).memory[MemoryKind::activations].value ==
        (1 + 4 + 1) * 2 * 1024 * 1024);
}

TEST_CASE("A saved graph is written back as it was read") {
  const Scratch scratch;
  const Workload workload = api::load_workload(scratch.write("g.yaml", small_transformer),
                                               {"graph.blocks.layers.repeat=6"});
  CHECK(workload.graph.blocks[1].repeat == 6);
  CHECK(api::load_workload(scratch.write("h.yaml", api::to_yaml(workload))).graph ==
        workload.graph);
  CHECK(api::load_workload(scratch.write("i.yaml", api::describe(scratch.path("h.yaml")).yaml))
            .graph == workload.graph);
}

TEST_CASE("A product with stacked or left-hand weights takes the job's type and reads them once") {
  const std::string experts = one_block(
      {"name: x, op: input, shape: [8, 64, 512]", "name: w, op: weight, shape: [8, 512, 512]",
       "name: y, op: matmul, inputs: [x, w], shape: [8, 64, 512]"});
  CHECK(run_text(experts, "job.dtype=fp8").memory[MemoryKind::weights].value == 8 * 512 * 512);
  CHECK(mentions(error_of([&] { run_text(experts, "chips=2 plan.tp=2"); }), "such as experts"));
  const Result left =
      run_text(one_block({"name: x, op: input, shape: [1, 8192, 4]",
                          "name: w, op: weight, shape: [8192, 8192]",
                          "name: y, op: matmul, inputs: [w, x], shape: [1, 8192, 4]"}),
               "job.batch=16");
  const Result right =
      run_text(one_block({"name: x, op: input, shape: [1, 4, 8192]",
                          "name: w, op: weight, shape: [8192, 8192]",
                          "name: y, op: matmul, inputs: [x, w], shape: [1, 4, 8192]"}),
               "job.batch=16");
  CHECK(left.time.value == within(right.time.value, 1e-9));
}

TEST_CASE("A constant that is repeated for each sample scales with the batch") {
  std::string yaml = one_block(
      {"name: x, op: input, shape: [4, 16, 64]", "name: q, op: weight, shape: [1, 16, 64]",
       "name: each, op: broadcast, inputs: [q], shape: [4, 16, 64]",
       "name: w, op: weight, shape: [64, 64]",
       "name: asked, op: linear, inputs: [each, w], shape: [4, 16, 64]",
       "name: y, op: elementwise, inputs: [x, asked], shape: [4, 16, 64]"});
  yaml += "  batch: 4\n";
  constexpr double flops = 2.0 * 4 * 16 * 64 * 64;
  CHECK(model_flops(run_text(yaml, "job.batch=4 chips=4 plan.dp=4")) == within(flops, 1e-9));
  CHECK(model_flops(run_text(yaml, "job.batch=8 job.kind=train")) == within(6 * flops, 1e-9));
}

TEST_CASE("No gradient gets past a detached tensor, into any block") {
  std::string yaml = small_transformer;
  yaml.erase(yaml.find("    - {name: logits"));
  yaml +=
      "    - {name: cut, op: elementwise, function: compare, inputs: [y], shape: [2, 128, 512]}\n"
      "    - {name: probe, op: weight, shape: [512, 1000]}\n"
      "    - {name: logits, op: linear, inputs: [cut, probe], shape: [2, 128, 1000]}\n";
  const Result result = run_text(yaml, "job.kind=train software.gradient_dtype=fp32");
  CHECK(model_flops(result) == within(forward_flops + 2 * 256.0 * 512 * 1000, 1e-9));
  CHECK(result.memory[MemoryKind::gradients].value == 4 * 512 * 1000);
}

TEST_CASE("Tensor ranks split a weight that the repeats share") {
  std::string yaml = small_transformer;
  const std::string shared = "    - {name: w_in, op: weight, shape: [512, 512]}\n";
  yaml.erase(yaml.find(shared), shared.size());
  const auto weights = [&](const std::string& text, const std::string& keys) {
    return run_text(text, keys).memory[MemoryKind::weights].value;
  };
  yaml.insert(yaml.find("  - name: layers"), shared);
  const std::string split = "chips=2 plan.tp=2";
  CHECK(weights(small_transformer, "") - weights(yaml, "") == 3 * 512 * 512 * 2);
  CHECK(weights(small_transformer, split) - weights(yaml, split) == 3 * 512 * 512);
}

TEST_CASE("A fault in a saved graph is named with its line and its cure") {
  const auto error = [](const std::string& last) {
    return error_of([&] {
      run_text(one_block({"name: x, op: input, shape: [4, 8]",
                          "name: w, op: weight, shape: [8, 16]", "name: y, " + last}));
    });
  };
  CHECK(error("op: linear, inputs: [x, w], shape: [4, 16]").empty());
  CHECK(mentions(
      error("op: linaer, inputs: [x, w]"),
      "g.yaml:8: graph.blocks.all.tensors.y.op: unknown operator 'linaer'; did you mean 'linear'"));
  CHECK(mentions(error("op: linear, inputs: [x, w], shape: [4, 15]"), "needs a weight of 8 x 15"));
  CHECK(mentions(error("op: linear, inputs: [x, w, w], shape: [4, 16]"), "needs a bias of 16"));
  CHECK(mentions(error("op: linear, inputs: [x], shape: [4, 16]"), "takes 2 to 3"));
  CHECK(mentions(error("op: linear, inputs: [x, v], shape: [4, 16]"), "no tensor is named 'v'"));
  CHECK(mentions(error("op: linear, inputs: [x, y], shape: [4, 16]"), "is not made before it"));
  CHECK(mentions(error("op: linear, inputs: [x, w], shape: [4, 16], causal: true"),
                 "does not apply to linear"));
  CHECK(mentions(error("op: linear, inputs: [x, w], shap: [4, 16]"), "did you mean 'shape'"));
  CHECK(mentions(error("op: copy, inputs: [x], shape: [4, 0]"), "from 1 to 1e15 elements"));
  CHECK(mentions(error("op: copy, inputs: [x], shape: [4, 1.5]"), "not a whole number"));
  CHECK(mentions(error("op: softmax, inputs: [x], axes: [2], shape: [4, 8]"), "has no axis 2"));
  CHECK(mentions(error("op: reshape, inputs: [x], shape: [32]"), "nothing that takes time"));
  CHECK(mentions(error_of([] { api::load_workload("model.onnx"); }), "there is no file"));
}

}  // namespace ridgesim
