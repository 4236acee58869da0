#include <fmt/format.h>

#include "api/drawing.hpp"
#include "base/format.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"
#include "cli/workload_text.hpp"

namespace ridgesim::cli {
namespace {

std::string tensor_text(const TensorUnits& units) {
  if (units.count == 0) return "no tensor units";
  if (units.kind == TensorKind::systolic)
    return fmt::format("{} of {} x {} ({})", counted(units.count, "systolic array"), units.rows,
                       units.cols, name(units.dataflow));
  return fmt::format("{} (m{}n{}k{})", counted(units.count, "tensor unit"), units.tile.m,
                     units.tile.n, units.tile.k);
}

std::string peaks_text(const Chip& chip) {
  TextTable table("lrrrr");
  table.row({"type", "dense", "marketed", "datasheet", "ridge"});
  for (const DType type : all<DType>()) {
    const FlopsPerSecond peak = peak_flops(chip, type);
    if (!peak.positive()) continue;
    table.row({std::string(name(type)), pretty(peak), pretty(marketed_flops(chip, type)),
               chip.datasheet.peak[type].positive() ? pretty(chip.datasheet.peak[type]) : "-",
               pretty_number((peak / memory_bandwidth(chip)).value) + " FLOP/B"});
  }
  return "\nPeaks of one chip, from its parts\n" + table.text() +
         (chip.datasheet.deviation.empty() ? "" : paragraph(chip.datasheet.deviation, 2));
}

std::string network_text(const Network& network) {
  if (network.empty()) return "";
  TextTable table("llrrl");
  table.row({"tier", "topology", "chips", "a chip, one way", "links"});
  for (std::size_t index = 0; index < network.size(); ++index) {
    const Tier& tier = network[index];
    table.row({tier.name, std::string(name(tier.topology)),
               tier.size > 0 ? pretty_count(tier.size) : "any",
               pretty(chip_bandwidth(network, index) / tier.oversubscription),
               link_of(network, index).kind +
                   (tier.oversubscription > 1
                        ? fmt::format(", oversubscribed {}:1", tier.oversubscription)
                        : "")});
  }
  return "\nNetwork\n" + table.text();
}

void add_interconnect(TextTable& table, const Chip& chip) {
  const DieLink& link = chip.die_link;
  if (const Count dies = chip.silicon.dies; dies > 1) {
    const Count base = chip.silicon.base.dies;
    table.row(
        {"dies",
         fmt::format("{}{}, seen as {}, with {} data; each has {} of {} each way",
                     pretty_count(dies), base > 0 ? " on " + counted(base, "base die") : "",
                     counted(devices_in(chip), "device"), name(link.data),
                     pretty(die_link_bandwidth(chip)), link.kind.empty() ? "links" : link.kind)});
  }
  const Noc& noc = chip.noc;
  if (noc.topology == NocTopology::crossbar && !noc.link_width.positive() && !noc.multicast) return;
  const Grid grid = grid_of(noc, chip.cores.count);
  table.row(
      {"noc", fmt::format("a {}{}{}{}",
                          noc.topology == NocTopology::mesh
                              ? fmt::format("{} x {} ", grid.rows, grid.columns)
                              : "",
                          name(noc.topology),
                          noc.link_width.positive()
                              ? fmt::format(" of {} links", pretty(noc.link_width * chip.clock))
                              : "",
                          noc.multicast ? ", with multicast" : "")});
}

std::string machine_text(const Machine& machine) {
  const Chip& chip = machine.chip;
  TextTable table("ll");
  table.row({"chips", fmt::format("{} x {}", pretty_count(machine.chips), chip.name)});
  table.row({"cores",
             fmt::format("{} at {}, each with {}, {} vector lanes and {} of SRAM", chip.cores.count,
                         pretty(chip.clock), tensor_text(chip.cores.tensor_units),
                         chip.cores.vector_units.lanes, pretty_binary(chip.cores.sram.capacity))});
  add_interconnect(table, chip);
  const Chip built = as_built(chip);
  for (const Cache& cache : built.caches)
    table.row({cache.name,
               fmt::format("{} at {}; with its wires, {} and {} pJ/bit",
                           pretty_binary(cache.capacity), pretty(cache.bandwidth * chip.clock),
                           pretty(cache.latency), pretty_number(cache.energy.value * 1e12 / 8))});
  table.row({"memory",
             fmt::format("{} ({}) at {}, {}", pretty(memory_capacity(chip)),
                         pretty_binary(memory_capacity(chip)), pretty(memory_bandwidth(chip)),
                         chip.memory.stacks > 0
                             ? fmt::format("in {} x {}", chip.memory.stacks,
                                           chip.memory.kind.empty() ? "stack" : chip.memory.kind)
                             : "all on the chip")});
  for (const MemoryTier& tier : chip.memory_tiers) {
    table.row({tier.name, fmt::format("{} at {} and {}, a tier{}", pretty(tier.capacity),
                                      pretty(bandwidth_of(tier)), pretty(latency_of(tier)),
                                      tier.parts.kind.empty() ? "" : " of " + tier.parts.kind)});
  }
  table.row({"power", fmt::format("{}, {} at rest",
                                  chip.power.limit.positive() ? pretty(chip.power.limit) + " limit"
                                                              : "no limit",
                                  pretty(static_power(chip)))});
  table.row({"software", machine.software.name.empty()
                             ? fmt::format("{} for training, {} for inference",
                                           chip.training_software, chip.inference_software)
                             : machine.software.name});
  if (!chip.evidence.empty()) table.row({"evidence", chip.evidence});
  if (!chip.datasheet.source.empty()) table.row({"sources", chip.datasheet.source});
  return heading(machine.name, machine.description) + table.text() + peaks_text(chip) +
         network_text(machine.network) + economics_text(machine);
}

Status draw(const Arguments& arguments) {
  if (arguments.json() || arguments.flag("yaml") || arguments.flag("dot"))
    throw InputError("--svg", "is one of several forms asked for; keep one");
  if (arguments.operands.size() == 1) {
    const api::Description description = api::describe(arguments.operands[0], arguments.settings);
    const auto* machine = std::get_if<Machine>(&description.subject);
    if (machine == nullptr)
      throw InputError("--svg", "draws a machine; name a chip or a system, and then any workload");
    warn(description.warnings);
    fmt::print("{}", api::to_svg(*machine));
    return done;
  }
  const api::Inputs inputs =
      api::load(arguments.operands[0], arguments.operands[1], arguments.settings);
  const Result result = api::run(
      inputs,
      {.fidelity = arguments.fidelity(), .operators = false, .remedies = false, .curve = false});
  warn(result.warnings);
  if (!result.fits()) warn({"the workload does not fit, so no part is shown as busy"});
  fmt::print("{}", api::to_svg(inputs.scenario.machine, result));
  return result.fits() ? done : does_not_fit;
}

Status show(const Arguments& arguments) {
  if (arguments.flag("svg")) return draw(arguments);
  if (arguments.operands.size() > 1)
    throw InputError("",
                     "`show` takes one description, unless --svg draws a machine that runs a "
                     "workload; leave out '" +
                         arguments.operands[1] + "'");
  if (const std::string kind = api::kind_yaml(arguments.operands[0]); !kind.empty()) {
    if (arguments.json() || !arguments.settings.empty())
      throw InputError("",
                       "a study, or a kind of link, memory or process, is shown only as it is; "
                       "leave out the rest");
    fmt::print("{}", kind);
    return done;
  }
  const api::Description description = api::describe(arguments.operands[0], arguments.settings);
  warn(description.warnings);
  if (arguments.flag("dot")) {
    const auto* workload = std::get_if<Workload>(&description.subject);
    if (workload == nullptr)
      throw InputError("--dot", "draws a workload's operators; name a model, a job or a graph");
    fmt::print("{}", api::to_dot(*workload));
    return done;
  }
  if (arguments.flag("yaml") || arguments.json()) {
    fmt::print("{}", arguments.flag("yaml") ? description.yaml : api::to_json(description));
    return done;
  }
  fmt::print("{}",
             std::visit(Overloaded{[](const Machine& machine) { return machine_text(machine); },
                                   [](const Workload& workload) { return workload_text(workload); },
                                   [](const Software& software) {
                                     return heading(software.name,
                                                    "where it differs from an ideal stack") +
                                            changed_keys(software, "software.");
                                   }},
                        description.subject));
  return done;
}

}  // namespace

const Command show_command{"show",
                           "NAME|FILE [KEY=VALUE...] | ARCH [WORKLOAD] --svg",
                           "Print the figures that follow from a description",
                           "  ridgesim show h100-sxm chip.memory.stacks=6\n  ridgesim show "
                           "config.json\n  ridgesim show b200 --yaml > my-chip.yaml\n  ridgesim "
                           "show dgx-h100 llama-3.1-70b --svg > chip.svg",
                           1,
                           2,
                           false,
                           [](po::options_description& options) {
                             options.add_options()(
                                 "yaml", "print every key with its help, as a file to start from")(
                                 "dot", "print a workload's operator graph for Graphviz")(
                                 "svg", "draw a machine, coloured by how busy a workload keeps it");
                           },
                           show};

}  // namespace ridgesim::cli
