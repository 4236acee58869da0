#include <nlohmann/json.hpp>

#include "support/testing.hpp"
#include "workload/footprint.hpp"

namespace ridgesim {
namespace {

using Json = nlohmann::json;

// Four layers of width 1,024, of which the first is dense and the others have 8 experts and a
// shared one. These are the parameters of each kind, in the whole model.
constexpr double attention = 4 * 4.0 * 1024 * 1024;
constexpr double dense = 3.0 * 1024 * 4096;
constexpr double experts = 3 * 8 * 3.0 * 1024 * 512;
constexpr double shared_experts = experts / 8;
constexpr double table = 2000.0 * 1024;
constexpr double routers = 3 * 8 * 1024;
constexpr double norms = 9 * 1024;
constexpr double linear = attention + dense + experts + shared_experts;
constexpr double everything = linear + 2 * table + routers + norms;

std::string config_with(const std::string& keys) {
  return R"({"model_type": "glm4_moe", "num_hidden_layers": 4, "hidden_size": 1024,
    "num_attention_heads": 8, "num_key_value_heads": 8, "head_dim": 128, "intermediate_size": 4096,
    "vocab_size": 2000, "n_routed_experts": 8, "num_experts_per_tok": 2, "n_shared_experts": 1,
    "moe_intermediate_size": 512, "first_k_dense_replace": 1, "num_nextn_predict_layers": 1)" +
         (keys.empty() ? "" : ",\n" + keys) + "}";
}

api::Inputs checkpoint(const std::string& quantisation, const std::string& overrides = "",
                       const std::string& machine = "h100-sxm") {
  const Scratch scratch;
  return api::load(
      machine,
      scratch.write("config.json", config_with("\"quantization_config\": " + quantisation)),
      words_of(overrides));
}

/// The bytes of the model when so many of its parameters take so many bits, and the rest 16.
double bytes_with(std::initializer_list<std::pair<double, double>> parts) {
  double all = 16 * everything;
  for (const auto& [parameters, width] : parts) all -= parameters * (16 - width);
  return all / 8;
}

double weights_of(const api::Inputs& inputs) {
  return api::run(inputs).memory[MemoryKind::weights].value;
}

const std::string nvfp4 =
    R"({"quant_method": "modelopt", "quant_algo": "NVFP4", "kv_cache_scheme": {"type": "float", "num_bits": 8}})";

}  // namespace

TEST_CASE("Each method of quantisation gives its matrices their bits, with their scales") {
  const std::string int4_group =
      R"({"quant_method": "compressed-tensors", "config_groups": {"g": {"targets": ["Linear"],
          "weights": {"type": "int", "num_bits": 4, "group_size": 32}}}, "ignore": )";
  const std::vector<std::pair<std::string, double>> cases{
      {R"({"quant_method": "fp8", "modules_to_not_convert": ["gate", "lm_head"]})",
       bytes_with({{linear, 8}})},
      {R"({"quant_method": "fp8", "ignored_layers": ["model.layers.0.", "o_proj"]})",
       bytes_with({{linear - dense - attention * 7 / 16, 8}})},
      {R"({"quant_method": "fp8", "expert_dtype": "fp4"})",
       bytes_with({{linear - experts, 8}, {experts, 4.25}})},
      {nvfp4, bytes_with({{linear, 4.5}})},
      {R"({"quant_algo": "NVFP4", "exclude_modules": ["*self_attn*", "model.layers.3*"]})",
       bytes_with({{dense + (experts + shared_experts) * 2 / 3, 4.5}})},
      {R"({"quant_algo": "W4A16_AWQ", "group_size": 64})", bytes_with({{linear, 4.25}})},
      {R"({"quant_algo": "MIXED_PRECISION", "quantized_layers": {
           "model.layers.0.mlp.down_proj": {"quant_algo": "FP8"}, "lm_head": {"quant_algo": "NVFP4"}}})",
       bytes_with({{dense / 3, 8}, {table, 4.5}})},
      {R"({"quant_method": "fp8", "ignore": ["*.self_attn.*", "head"],
           "quantized_layers": {"mlp.experts": {"quant_algo": "NVFP4"}}})",
       bytes_with({{linear - experts, 8}, {experts, 4.5}})},
      {R"({"config_groups": {"a": {"targets": ["re:.*proj$"], "weights": {"num_bits": 4, "group_size": 32}},
           "b": {"targets": ["model.layers.0.mlp.down_proj"], "weights": {"type": "float"}}}})",
       bytes_with({{linear - dense / 3, 4.5}, {dense / 3, 8}})},
      {R"({"quant_method": "awq", "bits": "8", "group_size": "32"})", bytes_with({{linear, 8.75}})},
      {R"({"bits": 4, "group_size": 32, "zero_point": true})", bytes_with({{linear, 4.625}})},
      {R"({"qformat_weight": "fp8_e4m3"})", bytes_with({{linear, 8}})},
      {int4_group + "[]}", bytes_with({{linear + table, 4.5}})},
      {int4_group + R"(["lm_head", "re:.*self_attn.*", "re:.*mlp\\.(gate|up|down)_proj.*"]})",
       bytes_with({{experts + shared_experts, 4.5}})},
      {int4_group + R"(["re:^(?!.*\\.experts\\.).*"]})", bytes_with({{experts, 4.5}})},
      {R"({"quant_method": "awq", "bits": 4, "group_size": 128})",
       bytes_with({{linear, 4 + 20.0 / 128}})},
      {R"({"quant_method": "gptq", "bits": 3, "group_size": -1, "lm_head": true})",
       bytes_with({{linear + table, 3}})},
      {R"({"quant_method": "gptq", "bits": 4, "group_size": 32,
           "dynamic": {"-:.*attn.*": {}, "+:.*shared_experts.*": {"bits": 8}}})",
       bytes_with({{dense + experts, 4 + 20.0 / 32}, {shared_experts, 8 + 24.0 / 32}})},
      {R"({"quant_method": "mxfp4", "modules_to_not_convert": ["model.layers.0.mlp"]})",
       bytes_with({{experts, 4.25}})},
      {R"({"quant_method": "bitsandbytes", "load_in_4bit": true})", bytes_with({{linear, 4.5}})},
      {R"({"load_in_4bit": true, "bnb_4bit_use_double_quant": true})",
       bytes_with({{linear, 4.127}})},
      {R"({"load_in_8bit": true, "llm_int8_skip_modules": ["self_attn"]})",
       bytes_with({{linear - attention, 8}})},
      {R"({"quant_method": "quark", "global_quant_config": {"weight": {"dtype": "fp4", "group_size": 32}}})",
       bytes_with({{linear, 4.25}})},
      {R"({"bits": 6, "group_size": 64, "model.layers.1.mlp.switch_mlp.down_proj": {"bits": 4},
           "lm_head": false})",
       bytes_with({{linear + table + routers - experts / 9, 6.5}, {experts / 9, 4.5}})}};
  for (const auto& [quantisation, expected] : cases) {
    INFO(quantisation);
    const api::Inputs inputs = checkpoint(quantisation);
    const Workload& workload = inputs.scenario.workload;
    CHECK(model_size(workload.model).stored.value == within(expected, 1e-4));
    CHECK(weights_of(inputs) == within(expected, 1e-4));
    CHECK(workload.model.note.empty());
    const Scratch scratch;
    CHECK(weights_of(api::load("h100-sxm", scratch.write("saved.yaml", api::to_yaml(workload)),
                               {})) == within(expected, 1e-4));
  }
}

TEST_CASE("A checkpoint computes in its own types, and a chip that lacks one says so") {
  const Result native = api::run(checkpoint(nvfp4, "", "b200"));
  CHECK(native.precision.compute == DType::fp4);
  CHECK(native.precision.kv == DType::fp8);
  CHECK_FALSE(mentions(join(native.warnings), "widened"));
  for (const char* chip : {"h100-sxm", "mi355x"}) {
    const Result widened = api::run(checkpoint(nvfp4, "", chip));
    CHECK(widened.precision.compute == DType::bf16);
    CHECK(widened.memory[MemoryKind::weights] == native.memory[MemoryKind::weights]);
    CHECK(mentions(join(widened.warnings), "widened to bf16"));
  }
  const std::string weights_only =
      R"({"config_groups": {"g": {"weights": {"type": "float", "num_bits": 8}}}})";
  CHECK(api::run(checkpoint(weights_only)).precision.compute == DType::bf16);
}

TEST_CASE("A product reads as many bytes as its weights are stored in") {
  const auto read = [](const char* group) {
    const Result result =
        api::run(checkpoint(std::string(R"({"bits": 4, "group_size": )") + group + "}"));
    return std::ranges::find_if(
               result.ops,
               [](const OpCost& op) { return op.name == "mlp_down" && op.phase == Phase::decode; })
        ->bytes.value;
  };
  CHECK(read("32") - read("128") == within(dense / 3 * (5 - 4.25) / 8, 0.01));
}

TEST_CASE("The job's own types win over the checkpoint's") {
  CHECK(weights_of(checkpoint(nvfp4, "job.weight_dtype=bf16", "b200")) == bytes_with({}));
  CHECK(weights_of(checkpoint(nvfp4, "job.head_dtype=fp8")) ==
        bytes_with({{linear, 4.5}, {2 * table, 8}}));
  const Result wide = api::run(checkpoint(nvfp4, "job.dtype=bf16 job.kv_dtype=bf16", "b200"));
  CHECK(wide.precision.compute == DType::bf16);
  CHECK(wide.precision.kv == DType::bf16);
  CHECK(weights_of(checkpoint(R"({"quant_method": "fp8"})", "job.dtype=fp4", "b200")) ==
        bytes_with({{linear, 4.5}}));

  CHECK(api::run(checkpoint(nvfp4, "job.weight_dtype=fp4", "b200")).time ==
        api::run(checkpoint(nvfp4, "", "b200")).time);
  CHECK(api::run(checkpoint(R"({"quant_method": "fp8"})", "job.weight_dtype=int4"))
            .precision.compute == DType::fp8);

  // Only frozen weights can stay quantised.
  const std::string train = "model.prediction.layers=0 job.kind=train job.batch=1 ";
  CHECK(weights_of(checkpoint(nvfp4, train)) == bytes_with({}));
  CHECK(weights_of(checkpoint(nvfp4, train + "job.lora_rank=1")) ==
        within(bytes_with({{linear, 4.5}}), 0.02));
}

TEST_CASE("ModelOpt's file beside a config is read, and may leave the prediction layers out") {
  const Scratch scratch;
  const std::string path = scratch.write("config.json", config_with(""));
  static_cast<void>(scratch.write("hf_quant_config.json", R"({"quantization": {"quant_algo": "FP8",
      "kv_cache_quant_algo": "FP8", "exclude_modules": ["model.layers.4*"]}})"));
  const Model model = api::load("h100-sxm", path, {}).scenario.workload.model;
  CHECK(model_size(model).stored.value == bytes_with({{linear, 8}}));
  CHECK(model.kv_dtype == DType::fp8);
  CHECK_FALSE(model.prediction.quantised);
}

TEST_CASE("Quantisation that cannot be read is named") {
  const auto note = [](const std::string& keys) {
    return checkpoint(keys).scenario.workload.model.note;
  };
  CHECK(mentions(note(R"({"quant_method": "lattice"})"), "lattice"));
  CHECK(mentions(note(R"({"quant_method": "fp8", "ignore": ["model.layers.1.mystery"]})"),
                 "mystery"));
  CHECK(mentions(error_of([] { checkpoint(R"({"quant_method": "fp8", "ignore": ["re:(a"]})"); }),
                 "config.json:5: quantization_config"));
  CHECK(mentions(note(R"({"quant_method": "fp8", "ignore": ["mlp.experts.3.up_proj"]})"),
                 "only some"));
  CHECK(mentions(error_of([] { checkpoint(R"({"bits": 0})"); }), "bits"));
  CHECK(mentions(error_of([] { checkpoint("[1]"); }), "must be an object"));
}

TEST_CASE("Any value in any key of a config gives a model or an error that names the file") {
  const Json whole = Json::parse(config_with(R"("layer_types": null, "text_config": null,
      "quantization_config": {"quant_method": "compressed-tensors", "ignore": [], "bits": 4,
      "kv_cache_scheme": {"num_bits": 8}, "config_groups": {"g": {"targets": ["Linear"],
      "weights": {"type": "int", "num_bits": 4, "group_size": 32}}}})"));
  const Json leaves = whole.flatten();
  for (const auto& [path, usual] : leaves.items()) {
    for (const Json& odd :
         Json::parse(R"([null, -1, 0, 0.5, 1e30, "x", true, [1, "a"], {"a": {}}])")) {
      Json config = whole;
      config[Json::json_pointer(path)] = odd;
      INFO(path << " " << odd.dump());
      const std::string error =
          error_of([&] { api::parse_source(config.dump(), true, "odd.json"); });
      CHECK((error.empty() || mentions(error, "odd.json")));
    }
  }
}

TEST_CASE("Real quantised checkpoints have their published sizes") {
  const std::filesystem::path folder = shared("cases/checkpoints");
  if (folder.empty()) return;
  for (const auto& [file, size] : {std::pair("side-quant", 72.7e9),
                                   {"ignore-list.json", 594.2e9},
                                   {"scale-bits.json", 65.25e9},
                                   {"mlx.json", 18.43e9}}) {
    const Model model = api::load("h100-sxm", folder / file, {}).scenario.workload.model;
    CHECK(model_size(model).stored.value == within(size, 0.001));
  }
  CHECK(run("h100-sxm", "gpt-oss-120b").memory[MemoryKind::weights].value ==
        within(65.25e9, 0.001));
}

}  // namespace ridgesim
