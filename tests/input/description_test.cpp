#include "input/csv.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

std::string machine_error(const std::string& yaml) {
  const Scratch scratch;
  return error_of([&] { api::load_machine(scratch.write("m.yaml", yaml)); });
}

}  // namespace

TEST_CASE("Errors name the file and line and key and cure all at once") {
  const std::string all_three = machine_error(
      "extends: h100-sxm\nchip:\n  clock: 1830\n  cores:\n    cuont: 1\n  memory: {stacks: -1}\n");
  CHECK(mentions(all_three, "m.yaml:3: chip.clock: '1830' has no unit"));
  CHECK(mentions(all_three,
                 "m.yaml:5: chip.cores.cuont: unknown key; did you mean 'chip.cores.count'?"));
  CHECK(mentions(all_three, "m.yaml:6: chip.memory.stacks: '-1' is out of range"));
  CHECK(mentions(machine_error("extends: h100-sxm\nchips: 2\nchips: 4\n"),
                 "m.yaml:3: chips: is already given on line 2"));
  CHECK(mentions(machine_error("extends: h100\n"), "did you mean 'h100-sxm'?"));
  CHECK(mentions(machine_error("extends: m.yaml\n"), "leads back to itself"));
  CHECK(mentions(machine_error("extends: llama3-cluster\nchips: 30000\n"),
                 "m.yaml:2: chips: 30,000 is more than the 24,576 that the network joins; raise "
                 "network.core.size"));
  CHECK(mentions(machine_error("extends: h100-sxm\nchip.power.limit: 50 W\n"),
                 "m.yaml:2: chip.power.limit"));
  CHECK(mentions(machine_error("chip: {clock: 1 GHz}\n"), "chip.cores.count: is missing"));
  CHECK(
      mentions(machine_error("extends: h100-sxm\n---\nchips: 2\n"), "m.yaml:3: a second document"));
  CHECK(mentions(machine_error("chip:\n  clock: 1 GHz\n  cores: {count: 1, sram: {capacity: 1 "
                               "MiB}, tensor_units: {kind: systolic}}\n"),
                 "m.yaml:3: chip.cores.tensor_units.count: is missing"));
  CHECK(mentions(machine_error("extends: h100-sxm\nchip.cores.tensor_units.rows: 64\n"),
                 "set it to systolic"));
  CHECK(mentions(machine_error("chip: &a {cores: *a}\n"), "nests more than"));
  CHECK(mentions(error_of([] { api::load("dgx-h100", "llama-2-7b", {"plna.tp=2"}); }),
                 "did you mean 'plan.tp'?"));
}

TEST_CASE("A file overrides what it extends and an argument overrides the file") {
  const Scratch scratch;
  scratch.write("base.yaml",
                "extends: dgx-h100\nchip: {memory: {stacks: 6}, caches: [{name: l2, capacity: 100 "
                "MiB}]}\nchips: 4\n");
  const Machine machine =
      api::load_machine(scratch.write("mine.yaml", "\uFEFFchips: 2\r\nextends: base.yaml\r\n"),
                        {"chip.memory.stacks=7", "network.nvlink.link.kind=nvlink5"});
  CHECK(machine.name == "mine");
  CHECK(machine.chips == 2);
  CHECK(machine.chip.memory.stacks == 7);
  CHECK(machine.chip.caches.at(0).capacity.value == 100 << 20);
  CHECK(machine.chip.caches.at(0).slices == 2);
  CHECK(chip_bandwidth(machine.network, 0).value == 18 * 50e9);
}

TEST_CASE("A kind brings its own width and count") {
  const Machine machine =
      api::load_machine("dgx-h100", {"chip.memory.kind=hbm4", "network.nvlink.link.kind=pcie5"});
  CHECK(memory_bandwidth(machine.chip).value == 5 * 2048e9);
  CHECK(chip_bandwidth(machine.network, 0).value == 63e9);
}

TEST_CASE("A run says what it ignores or leaves idle") {
  CHECK(run("dgx-h100", "llama-2-7b").warnings.empty());
  CHECK(mentions(run("dgx-h100", "llama-2-7b", "job.seq_len=100").warnings.at(0), "job.seq_len"));
  CHECK(mentions(run("dgx-h100", "llama-2-7b", "job.kind=train job.input_len=100").warnings.at(0),
                 "job.input_len"));
  CHECK(mentions(run("dgx-h100", "llama-2-7b", "plan.dp=8").warnings.at(0),
                 "7 of the 8 replicas are idle"));
  CHECK(mentions(run("dgx-h100", "llama-2-7b", "chips=7 plan.tp=7").warnings.at(0), "padded"));
}

TEST_CASE("Anchors and merge keys are honoured") {
  const Scratch scratch;
  const Machine machine =
      api::load_machine(scratch.write("m.yaml",
                                      "chip: h100-sxm\nnetwork:\n  - &a {name: a, size: 4, link: "
                                      "{bandwidth: 8 Gb/s}}\n  - {size: 16, <<: *a, name: b}\n"));
  CHECK(machine.network.at(1).size == 16);
  CHECK(machine.network.at(1).link.bandwidth.value == 1e9);
}

TEST_CASE("A chip's default software depends on the job") {
  CHECK(api::load("h100-sxm", "llama-2-7b").scenario.machine.software.name == "vllm");
  CHECK(api::load("h100-sxm", "llama-2-7b", {"job.kind=train", "software.jitter=0"})
            .scenario.machine.software.name == "megatron");
}

TEST_CASE("Every description survives being written out") {
  const Scratch scratch;
  for (const api::PresetInfo& preset : api::list_presets()) {
    if (!api::kind_yaml(preset.name).empty()) continue;
    INFO(preset.name);
    const std::string yaml = api::describe(preset.name).yaml;
    CHECK(api::describe(scratch.write("copy.yaml", yaml)).yaml == yaml);
  }
}

TEST_CASE("A config.json is read by its keys or refused by name") {
  const Scratch scratch;
  const std::string keys =
      R"("hidden_size": 64, "num_attention_heads": 8, "num_key_value_heads": 2, "head_dim": 16, "intermediate_size": 100,
      "num_hidden_layers": 3, "vocab_size": 50, "sliding_window": null, "limit": [0.0, Infinity]})";
  scratch.write("config.json", R"({"model_type": "mistral", )" + keys);
  const Model model = api::load_workload(scratch.path("")).model;
  CHECK(model.window == 0);
  CHECK(model_size(model).parameters ==
        3 * (64 * 16 * (8 + 2 + 2 + 8) + 3 * 64 * 100 + 2 * 64) + 2 * 50 * 64 + 64);
  CHECK(mentions(error_of([&] {
                   api::load_workload(scratch.write("x.json", R"({"model_type": "rwkv", )" + keys));
                 }),
                 "x.json:1: model_type: 'rwkv' is not a family"));
}

TEST_CASE("Real configs give their counted sizes") {
  const auto folder = shared("hf-configs");
  if (folder.empty()) return;
  const Table expected = read_csv(read_file(folder / "expected.csv"), "expected.csv", {"file"});
  REQUIRE(expected.rows.size() > 30);
  for (const Table::Row& row : expected.rows) {
    const std::string path = (folder / expected.cell(row, "file")).string();
    INFO(path);
    const ModelSize size = model_size(api::load_workload(path).model);
    CHECK(size.parameters == within(std::stod(expected.cell(row, "text_params")), 1e-3));
    CHECK(size.active_parameters == within(std::stod(expected.cell(row, "active_params")), 1e-3));
    CHECK(size.kv_per_token.value ==
          std::stod("0" + expected.cell(row, "kv_bytes_per_token_bf16")));
    for (const char* kind : {"job.kind=infer", "job.kind=train plan.pp=1"})
      CHECK(run("dgx-b200", path, kind).mfu() < 1);
  }
}

TEST_CASE("A table may come from a spreadsheet and goes back as text") {
  const Table table =
      read_csv("My timings\n\nChip;Time US\n\"a;b\";1,5\n;\nc;2\n", "t.csv", {"chip"});
  REQUIRE(table.rows.size() == 2);
  CHECK(table.cell(table.rows[0], "chip") == "a;b");
  CHECK(table.cell(table.rows[0], "time_us") == "1.5");
  CHECK(table.rows[1].line == 6);
  CHECK(mentions(error_of([] { read_csv("chip,m\n\"a,1\nb,2\n", "t.csv", {"chip"}); }),
                 "t.csv:2: a quote opens"));
  CHECK(csv_line({"=1+1", "-0.5", "a,\"b\""}) == "'=1+1,-0.5,\"a,\"\"b\"\"\"\n");
}

}  // namespace ridgesim
