#include <fstream>
#include <string>

#include "input/loading.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("Every chip's parts give its datasheet within 2% or it says why not") {
  int chips = 0;
  for (const api::PresetInfo& preset : api::list_presets()) {
    if (preset.kind != "chips") continue;
    ++chips;
    INFO(preset.name);
    const Chip chip = api::load_machine(preset.name).chip;
    CHECK_FALSE(chip.evidence.empty());
    CHECK_FALSE(chip.datasheet.source.empty());
    CHECK(memory_bandwidth(chip).value == within(chip.datasheet.bandwidth.value, 0.02));
    bool agrees = true;
    for (const DType type : all<DType>()) {
      const FlopsPerSecond published = chip.datasheet.peak[type];
      agrees &= !published.positive() || std::abs(peak_flops(chip, type) / published - 1) <= 0.02;
    }
    CHECK(agrees == chip.datasheet.deviation.empty());
  }
  CHECK(chips >= 33);
}

TEST_CASE("No fitted constant sits at its bound") {
  int fitted = 0;
  for (const api::PresetInfo& preset : api::list_presets()) {
    if (preset.kind != "chips" && preset.kind != "software") continue;
    const bool chip = preset.kind == "chips";
    const Entries entries =
        chip ? machine_entries(preset.name)
             : load_scenario(machine_entries("dgx-h100"), workload_entries("llama-3.2-1b"),
                             read_overrides({"software=" + preset.name}))
                   .entries;
    Machine machine = chip ? api::load_machine(preset.name)
                           : api::load_machine("dgx-h100", {"software=" + preset.name});
    for (const Field& field : fields_of(machine)) {
      const Entry* entry = field.is_calibrated ? find_entry(entries, field.key) : nullptr;
      if (entry == nullptr) continue;
      std::ifstream file(std::filesystem::path(RIDGESIM_SOURCE_DIR) / entry->where.file);
      std::string line;
      for (int number = 0; number < entry->where.line; ++number) std::getline(file, line);
      if (!line.ends_with("# fitted")) continue;
      ++fitted;
      INFO(preset.name << " " << field.key);
      const double value = *std::get<double*>(field.target) / field.scale();
      CHECK(value > field.least * 1.001);
      CHECK(value < field.most * 0.999);
    }
  }
  CHECK(fitted > 100);
}

TEST_CASE("Peaks follow from the parts") {
  const Chip chip = api::load_machine("h100-sxm", {"chip.cores.count=100", "chip.clock=1GHz",
                                                   "chip.memory.stacks=2"})
                        .chip;
  CHECK(peak_flops(chip, DType::bf16).value == 100 * 4 * 512 * 2 * 1e9);
  CHECK(marketed_flops(chip, DType::fp8).value == 100 * 4 * 1024 * 2 * 2 * 1e9);
  CHECK(memory_bandwidth(chip).value == Approx(2 * 1024 * 5.238e9 / 8));
}

TEST_CASE("Every machine and profile runs a small model") {
  for (const api::PresetInfo& preset : api::list_presets()) {
    INFO(preset.name);
    if (preset.kind == "chips")
      CHECK(run(preset.name, "llama-3.2-1b", "model.layers=1 model.vocab=1000").tokens_per_s > 0);
    if (preset.kind == "systems")
      CHECK(
          run(preset.name, "llama-3.2-1b", "job.kind=train plan.tp=1 plan.pp=1 plan.micro_batch=1")
              .fits());
    if (preset.kind == "software")
      CHECK(run("dgx-h100", "llama-3.2-1b", "software=" + preset.name).fits());
    if (preset.kind == "models" || preset.kind == "jobs")
      CHECK(run("gb200-nvl72", preset.name, "chips=128").time.positive());
  }
}

TEST_CASE("Any chip goes in any system") {
  const Machine machine = api::load_machine("gb200-nvl72", {"chip=mi300x"});
  CHECK(machine.chip.cores.count == 304);
  CHECK(machine.chip.caches.size() == 2);
  CHECK(machine.network.front().size == 72);
  CHECK(machine.network.front().topology == Topology::switched);
}

}  // namespace ridgesim
