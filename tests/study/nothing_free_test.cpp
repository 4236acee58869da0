#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "study/run.hpp"
#include "support/testing.hpp"

namespace ridgesim {
namespace {

struct Exemption {
  const char* keys;
  const char* reason;
};

/// Every other key of a chip or a link must obey both laws.
constexpr auto exemptions = std::to_array<Exemption>({
    {R"(.*\.(name|family|evidence|kind)|chip\.(datasheet|software)\..*|chip\.(caches|memory_tiers))",
     "It names, labels or selects, and is no quantity."},
    {R"(.*\.(dataflow|topology|columns|data|devices|joining|mounting|in_host|host_bus)|)"
     R"(.*\.(tile\.[mnk]|group|rows|cols|slices|dies))",
     "It is a shape, of which neither more nor less is always faster. The tests of each say what "
     "it costs."},
    {R"(.*(latency|overhead|setup|row_sync|overlap_loss|driver_factor|turnaround|pair_loss)|)"
     R"(.*(efficiency|duty|retention|bytes_in_flight|withheld|write_rate|synchronous_macs)|)"
     R"(.*\.(attention|refresh)\..*|.*\.(narrow_sum_depth|channels|channel_rate))",
     "It says how well a part works. That is measured or assumed, and no law turns area into it."},
    {R"(chip\.power\.(?!limit).*|.*energy|.*\.link\.power)",
     "It states what a part draws, or the conditions under which that holds."},
    {R"(chip\.power\.limit)", "It is the headroom, which this test holds fixed."},
    {R"(chip\.(silicon|price)\..*|.*usd.*|.*\.(area_factor|edge_rate|depth_mm)|)"
     R"(.*\.stack\.(interface_mm2|standard_width|top_.*|edge_mm|footprint_mm2))",
     "It is a constant of a law, a price or a limit."},
});

bool is_exempt(const std::string& key) {
  static const std::vector<std::regex> patterns = [] {
    std::vector<std::regex> all;
    all.reserve(exemptions.size());
    for (const Exemption& exemption : exemptions) all.emplace_back(exemption.keys);
    return all;
  }();
  return std::ranges::any_of(patterns, [&](const auto& own) { return std::regex_match(key, own); });
}

bool is_hardware(const std::string& key) {
  return key.starts_with("chip.") || (key.starts_with("network.") && mentions(key, ".link."));
}

/// Returns false if there can be no more of it. A 0 means none, no limit or a derived value.
bool raise(const Field& field, double factor) {
  if (auto* const* flag = std::get_if<bool*>(&field.target)) return !std::exchange(**flag, true);
  if (auto* const* count = std::get_if<Count*>(&field.target)) {
    **count = std::llround(std::ceil(real(**count) * factor));
    return **count > 0;
  }
  double& value = *std::get<double*>(field.target);
  value *= factor;
  return value > 0;
}

bool costs_more(const Result& more, const Result& base) {
  const auto whole = [](const Result& r) {
    return r.economics.silicon.total_usd() + r.economics.system_usd.sum();
  };
  return more.economics.silicon.area_mm2.sum() > base.economics.silicon.area_mm2.sum() ||
         whole(more) > whole(base) || more.energy.sum() > base.energy.sum();
}

constexpr auto machines = std::to_array<std::pair<const char*, const char*>>({
    {"gb200",
     "chips=2 plan.tp=2 chip.noc.topology=mesh chip.noc.link_width=256B/cycle "
     "plan.place.kv_cache=grace chip.cores.tensor_units.asynchronous=false"},
    {"h100-sxm", "chips=16 plan.tp=16"},
    {"tpu-v6e", "chips=4 plan.tp=4 chip.cores.tensor_units.double_buffered=false"},
    {"tenstorrent-blackhole", "chip.noc.multicast=false"},
    {"graphcore-gc200", "model.layers=2 model.vocab=1000"},
});

}  // namespace

TEST_CASE("More of a resource is never slower, and what is faster costs more") {
  Draws draws(15);
  std::set<std::string> helped;
  for (const auto& [name, keys] : machines) {
    for (int trial = 0; trial < 2; ++trial) {
      const std::string job = fmt::format(
          "{} job.batch={} job.input_len={} job.output_len={} chip.power.limit=0W software=ideal",
          keys, draws.size(1, 16), draws.size(200, 2000), trial == 0 ? 1 : 64);
      Scenario start = api::load(name, "llama-3.2-1b", words_of(job)).scenario;
      const RunOptions quick{.operators = false, .remedies = false, .curve = false};
      const Result base = simulate(start, quick);
      const FieldTable table = fields_of(start.machine);
      for (std::size_t index = 0; index < table.size(); ++index) {
        const std::string& key = table[index].key;
        if (!is_hardware(key) || is_exempt(key)) continue;
        Scenario changed = start;
        const double factor = draws.pick({2.0, 3.0, 4.0});
        if (!raise(fields_of(changed.machine)[index], factor)) continue;
        INFO(name << " " << job << ": " << key << " x " << factor);
        const Result more = simulate(changed, quick);
        // A larger chip has longer wires, and a mapper's choices are coarse.
        CHECK(more.time / base.time < 1.02);
        if (more.time / base.time > 0.999) continue;
        helped.insert(key);
        CHECK(costs_more(more, base));
      }
    }
  }
  CHECK(helped.size() >= 20);
}

TEST_CASE("Every exemption covers some key") {
  Machine machine = api::load_machine("gb200");
  const FieldTable table = fields_of(machine);
  for (const Exemption& exemption : exemptions) {
    INFO(exemption.reason);
    const std::regex keys(exemption.keys);
    CHECK(std::ranges::any_of(
        table, [&](const Field& field) { return std::regex_match(field.key, keys); }));
  }
}

}  // namespace ridgesim
