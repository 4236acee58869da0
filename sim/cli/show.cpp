#include <fmt/format.h>

#include "base/format.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/run_text.hpp"
#include "cli/terminal.hpp"

namespace ridgesim::cli {
namespace {

std::string title(const std::string& name, const std::string& description) {
  return paragraph(description.empty() ? name : name + ": " + description);
}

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

std::string machine_text(const Machine& machine) {
  const Chip& chip = machine.chip;
  TextTable table("ll");
  table.row({"chips", fmt::format("{} x {}", pretty_count(machine.chips), chip.name)});
  table.row({"cores",
             fmt::format("{} at {}, each with {}, {} vector lanes and {} of SRAM", chip.cores.count,
                         pretty(chip.clock), tensor_text(chip.cores.tensor_units),
                         chip.cores.vector_units.lanes, pretty_binary(chip.cores.sram.capacity))});
  for (const Cache& cache : chip.caches)
    table.row({cache.name, fmt::format("{} at {}", pretty_binary(cache.capacity),
                                       pretty(cache.bandwidth * chip.clock))});
  table.row({"memory",
             fmt::format("{} ({}) at {}, {}", pretty(memory_capacity(chip)),
                         pretty_binary(memory_capacity(chip)), pretty(memory_bandwidth(chip)),
                         chip.memory.stacks > 0
                             ? fmt::format("in {} x {}", chip.memory.stacks,
                                           chip.memory.kind.empty() ? "stack" : chip.memory.kind)
                             : "all on the chip")});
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
  return title(machine.name, machine.description) + table.text() + peaks_text(chip) +
         network_text(machine.network) + economics_text(machine);
}

template <class Description>
std::string changed_keys(Description description, const std::string& prefix) {
  Description usual;
  const FieldTable defaults = fields_of(usual);
  TextTable table("ll");
  for (const Field& field : fields_of(description)) {
    if (field.key != "name" && field.text() != field_at(defaults, field.key).text())
      table.row({prefix + field.key, field.text()});
  }
  return table.text();
}

std::string graph_text(const Workload& workload) {
  TextTable table("llll");
  table.row({"operator", "op", "shape", "after"});
  for (GraphOperator op : workload.graph.operators) {
    GraphOperator usual{.name = op.name, .op = op.op, .after = op.after};
    const FieldTable defaults = fields_of(usual);
    Settings shape;
    for (const Field& field : fields_of(op)) {
      if (field.text() != field_at(defaults, field.key).text())
        shape.emplace_back(field.key, field.text());
    }
    table.row({op.name, op.op, to_string(shape), op.after});
  }
  return title(workload.name, workload.description) +
         fmt::format("Each chip runs these {}:\n", counted(workload.graph.repeat, "time")) +
         table.text();
}

std::string workload_text(const Workload& workload) {
  if (workload.graph.given()) return graph_text(workload);
  const Model& model = workload.model;
  const ModelSize size = model_size(model);
  TextTable table("ll");
  table.row({"parameters", pretty_large(size.parameters) +
                               (size.active_parameters < size.parameters
                                    ? ", " + pretty_large(size.active_parameters) + " active"
                                    : "")});
  const Bytes weights = size.parameters * size_of(DType::bf16);
  table.row({"16-bit weights", fmt::format("{} ({})", pretty(weights), pretty_binary(weights))});
  if (size.kv_per_token.positive())
    table.row({"16-bit cache",
               pretty_number(size.kv_per_token.value) + " bytes a token, before any window"});
  if (size.fixed_state.positive())
    table.row({"recurrent state", pretty(size.fixed_state) + " a sequence"});
  table.row({"shape", fmt::format("{}, width {}, {} heads ({}), vocabulary {}",
                                  name(model.architecture), pretty_count(model.hidden), model.heads,
                                  model.latent.kv_rank > 0
                                      ? "latent"
                                      : fmt::format("{} KV, of {}", model.kv_head_count(),
                                                    model.head_size()),
                                  pretty_count(model.vocab))});
  const BlockLayout layout = layout_blocks(model, {}, single_chip_plan());
  for (std::size_t kind = 1; kind + 1 < layout.kinds.size(); ++kind)
    table.row({kind == 1 ? "layers" : "",
               fmt::format("{} x {}", layout.counts[kind], title_of(layout.kinds[kind]))});
  if (model.experts > 0)
    table.row({"experts", fmt::format("{} of {}, each {} wide", model.top_k, model.experts,
                                      pretty_count(model.expert_width()))});
  if (!model.note.empty()) table.row({"note", model.note});
  if (!model.source.empty()) table.row({"source", model.source});
  const std::string given =
      changed_keys(workload.job, "job.") + changed_keys(workload.plan, "plan.");
  return title(workload.name, workload.description) + table.text() +
         (given.empty() ? "" : "\nJob and plan\n" + given);
}

Status show(const Arguments& arguments) {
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
                                     return title(software.name,
                                                  "where it differs from an ideal stack") +
                                            changed_keys(software, "software.");
                                   }},
                        description.subject));
  return done;
}

}  // namespace

const Command show_command{"show",
                           "NAME|FILE [KEY=VALUE...]",
                           "Print the figures that follow from a description",
                           "  ridgesim show h100-sxm chip.memory.stacks=6\n  ridgesim show "
                           "config.json\n  ridgesim show b200 --yaml > my-chip.yaml",
                           1,
                           1,
                           false,
                           [](po::options_description& options) {
                             options.add_options()(
                                 "yaml", "print every key with its help, as a file to start from")(
                                 "dot", "print a workload's operator graph for Graphviz");
                           },
                           show};

}  // namespace ridgesim::cli
