#include <fmt/format.h>

#include <ranges>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {

std::string dollars(double usd) {
  constexpr double large = 1e6;
  return "$" + (usd < large ? pretty_number(usd) : pretty_large(usd));
}

std::string sensitivity_text(const Result& r, bool full) {
  if (r.sensitivity.empty()) return "";
  TextTable table("lrll");
  std::vector<std::string> idle;
  for (const Sensitivity& lever :
       r.sensitivity | std::views::take(full ? std::ssize(r.sensitivity) : 5)) {
    constexpr double negligible = 5e-4;
    if (std::abs(lever.gain) < negligible) {
      idle.push_back(lever.resource);
    } else {
      table.row({lever.resource, fmt::format("{:+.1f}%", 100 * lever.gain),
                 bar(lever.gain / 0.1, 20), lever.key});
    }
  }
  const bool latency = r.serving && r.serving->offered_rate && !r.serving->near_capacity();
  return fmt::format("\nWhat 10% more of each resource adds to the {}\n",
                     latency ? "speed of the mean request" : "throughput") +
         table.text() + (idle.empty() ? "" : paragraph("Nothing: " + join(idle) + ".", 2));
}

std::string energy_text(const Result& r) {
  const Joules chips = chip_energy(r.energy);
  std::vector<std::string> inside;
  std::vector<std::string> outside{"chips " + percent(chips / r.energy.sum())};
  for (const Consumer part : all<Consumer>()) {
    if (!r.energy[part].positive()) continue;
    const bool on_chip = inside_chip(part);
    (on_chip ? inside : outside)
        .push_back(join(split(name(part), "_"), " ") + " " +
                   percent(r.energy[part] / (on_chip ? chips : r.energy.sum())));
  }
  const Economics& e = r.economics;
  const Watts each = r.power() / real(r.chips);
  const double rate = r.useful_tokens_per_s();
  const auto use = e.break_even_use(each);
  TextTable table("ll");
  table.row(
      {"each chip", fmt::format("{}: {}", pretty(chips / r.time / real(r.chips)), join(inside))});
  table.row({"at the wall", fmt::format("{}: {}", pretty(r.power()), join(outside))});
  if (rate > 0) {
    table.row({"tokens", fmt::format("{} each, {} a million to rent{}",
                                     pretty(Joules{r.useful_power().value / rate}),
                                     dollars(r.rent_usd_per_s() * 1e6 / rate),
                                     r.serving && r.serving->highest_load
                                         ? ", at the highest load"
                                         : (r.whole_run ? ", before failures" : ""))});
  }
  table.row(
      {"a chip-hour", fmt::format("{} to rent, {} to own; {}", dollars(e.rent_usd_per_hour),
                                  dollars(e.own_usd_per_hour(each)),
                                  use && *use < 1 ? "owning wins above " + percent(*use) + " use"
                                                  : "renting always wins")});
  if (const auto& run = r.whole_run) {
    table.row({"the whole run", fmt::format("{} to rent, {} to own, {} MWh",
                                            dollars(e.rent_usd_per_hour * run->chip_hours),
                                            dollars(e.own_usd_per_hour(each) * run->chip_hours),
                                            pretty_number((r.power() * run->time).value / 3.6e9))});
  }
  return "\nEnergy and cost (modelled from the parts; facility.* takes your own prices)\n" +
         table.text();
}

std::string economics_text(const Machine& machine) {
  const Economics e = economics_of(machine);
  const SiliconCost& silicon = e.silicon;
  const ExportFigures& rule = e.export_control;
  const Datasheet& sheet = machine.chip.datasheet;
  std::vector<std::string> parts;
  for (const AreaPart part : all<AreaPart>()) {
    if (silicon.area_mm2[part] > 0)
      parts.push_back(join(split(name(part), "_"), " ") + " " +
                      pretty_number(silicon.area_mm2[part]));
  }
  const std::string& process = machine.chip.silicon.process.kind;
  TextTable table("ll");
  table.row({"area", fmt::format("{} mm2 in {} at {}{}: {}", pretty_number(silicon.area_mm2.sum()),
                                 counted(silicon.dies + machine.chip.silicon.base.dies, "die"),
                                 process.empty() ? "5nm (assumed)" : process,
                                 sheet.area_mm2 > 0 ? fmt::format(" (published: {})",
                                                                  pretty_number(sheet.area_mm2))
                                                    : "",
                                 join(parts))});
  if (e.obstacles.empty()) table.row({"buildable", "yes"});
  for (const Obstacle& obstacle : e.obstacles) table.row({"buildable", "no: " + obstacle.text});
  table.row(
      {"to make",
       fmt::format("{}: dies {} at {} yield, memory {}, package {}, assembly losses {}, module {}",
                   dollars(silicon.total_usd()), dollars(silicon.dies_usd), percent(silicon.yield),
                   dollars(silicon.memory_usd), dollars(silicon.package_usd),
                   dollars(silicon.assembly_usd), dollars(silicon.module_usd))});
  std::vector<std::string> around;
  for (const SystemPart part : all<SystemPart>()) {
    if (e.system_usd[part] > 0)
      around.push_back(std::string(name(part)) + " " + dollars(e.system_usd[part]));
  }
  if (!around.empty()) table.row({"around it", dollars(e.system_usd.sum()) + ": " + join(around)});
  const Price& price = machine.chip.price;
  const std::string basis =
      price.markup > 0 ? "a flat markup" : "with all that, at a margin of " + percent(price.margin);
  table.row({"price", fmt::format("{} to buy ({}), {} an hour to rent{}", dollars(e.purchase_usd),
                                  machine.facility.purchase_usd > 0 ? "your price" : basis,
                                  dollars(e.rent_usd_per_hour),
                                  sheet.rent_usd_per_hour > 0
                                      ? " (published: " + dollars(sheet.rent_usd_per_hour) + ")"
                                      : " (assumed)")});
  table.row({"rack", fmt::format("{} for {}, with hosts and links", pretty(e.rack_power),
                                 counted(machine.facility.rack_chips, "chip"))});
  table.row({"US export",
             fmt::format("TPP {}, density {}, links {}: {} by the 2022 rule, class {} in 2023's, "
                         "{} the 2026 review limits (not legal advice)",
                         pretty_number(rule.tpp), pretty_number(rule.performance_density),
                         pretty(rule.io), rule.controlled_2022 ? "controlled" : "not controlled",
                         rule.class_2023, rule.reviewable_2026 ? "under" : "over")});
  return "\nSilicon and price of one chip, from its parts\n" + table.text();
}

}  // namespace ridgesim::cli
