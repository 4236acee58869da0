#include "study/summary.hpp"
#include "support/testing.hpp"

namespace ridgesim {

TEST_CASE("Areas and rents from the parts are near the published ones") {
  int areas = 0;
  for (const api::PresetInfo& preset : api::list_presets()) {
    if (preset.kind != "chips") continue;
    const Machine machine = api::load_machine(preset.name);
    const Economics economics = economics_of(machine);
    const Datasheet& sheet = machine.chip.datasheet;
    INFO(preset.name);
    if (sheet.rent_usd_per_hour > 0)
      CHECK(economics.rent_usd_per_hour == within(sheet.rent_usd_per_hour, 0.02));
    if (sheet.area_mm2 == 0) continue;
    CHECK(economics.silicon.area_mm2.sum() == within(sheet.area_mm2, 0.15));
    ++areas;
  }
  CHECK(areas >= 8);
}

TEST_CASE("Area and price move with the design") {
  const auto of = [](const std::string& keys) {
    return economics_of(api::load_machine("h100-sxm", words_of(keys)));
  };
  const Economics base = of("");
  for (const char* more :
       {"chip.cores.count=160", "chip.memory.stacks=6", "chip.caches.l2.capacity=100MiB",
        "chip.cores.sram.capacity=1MiB", "chip.silicon.process.kind=7nm"}) {
    INFO(more);
    CHECK(of(more).silicon.area_mm2.sum() > base.silicon.area_mm2.sum());
    CHECK(of(more).rent_usd_per_hour != base.rent_usd_per_hour);
  }
  CHECK(of("chip.silicon.dies=2").silicon.yield > base.silicon.yield);
  CHECK(of("chip.memory.usd_per_gb=10").silicon.memory_usd == Approx(80 * 1.073741824 * 10));
}

TEST_CASE("Export figures are those of the rule") {
  const auto of = [](const char* chip) {
    return economics_of(api::load_machine(chip)).export_control;
  };
  CHECK(of("a100-sxm-80gb").tpp == within(312 * 16, 0.001));
  CHECK(of("h100-sxm").tpp == within(1979 * 8, 0.001));
  CHECK(of("h100-sxm").controlled_2022);
  CHECK_FALSE(of("h800").controlled_2022);
  CHECK(of("h800").class_2023 == "3A090.a");
  CHECK(of("a40").class_2023 == "3A090.b");
  CHECK(of("h200-sxm").reviewable_2026);
  CHECK_FALSE(of("b200").reviewable_2026);
}

TEST_CASE("Energy keeps to the limit and the bill is hours times rent") {
  const Result r = run("llama3-cluster", "llama-3.1-405b-pretrain",
                       "facility.rent_usd_per_hour=4 facility.pue=1.5 facility.idle_reserve=0");
  const double each = (chip_energy(r.energy) / r.time).value / 16384;
  CHECK(each < 700);
  CHECK(each > 400);
  CHECK(r.energy[Consumer::facility] / r.energy.sum() == Approx(1.0 / 3));
  CHECK(r.energy[Consumer::host].value == Approx(0.35 * 700 * 16384 * r.time.value));
  const Summary row = summary_of({{}, r, ""}, {});
  CHECK(*Figure("run_cost_usd", "").of(row) == Approx(4 * r.whole_run->chip_hours));
  CHECK(*Figure("usd_per_million_tokens", "").of(row) ==
        Approx(4.0 * 16384 / 3600 * r.time.value / (2048 * 8192) * 1e6));
}

TEST_CASE("Owning wins once the rent saved pays for the chip") {
  // $35,064 over four years is $1 an hour, and a busy hour saves $2.10 less 1 kWh at $0.10.
  const Economics e = economics_of(api::load_machine(
      "h100-sxm", words_of("facility.purchase_usd=35064 facility.upkeep_share=0 "
                           "facility.rent_usd_per_hour=2.1 facility.usd_per_kwh=0.1")));
  CHECK(*e.break_even_use(Watts{1000}) == Approx(0.5));
  CHECK_FALSE(e.break_even_use(Watts{30000}));
}

}  // namespace ridgesim
