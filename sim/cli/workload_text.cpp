#include "cli/workload_text.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/format.hpp"

namespace ridgesim::cli {
namespace {

std::string listed_text(const Workload& workload) {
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
  return heading(workload.name, workload.description) +
         fmt::format("Each chip runs these {}:\n", counted(workload.graph.repeat, "time")) +
         table.text();
}

std::string imported_text(const Workload& workload) {
  TextTable table("lrrrr");
  table.row({"block", "repeats", "operators", "parameters", "forward"});
  BlockSummary all;
  for (const BlockSummary& block : block_summaries(workload)) {
    table.row({block.title, pretty_count(block.count), pretty_count(block.operators),
               pretty_large(block.parameters), pretty(block.flops)});
    all.operators += block.operators * block.count;
    all.parameters += block.parameters * real(block.count);
    all.flops += block.flops * real(block.count);
  }
  table.row({"all, with the repeats", "", pretty_count(all.operators), pretty_large(all.parameters),
             pretty(all.flops)});
  return fmt::format("The FLOPs are those of its example of {}.\n",
                     counted(workload.graph.batch, "sample")) +
         table.text();
}

std::string model_text(const Workload& workload) {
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
  const char* label = "layers";
  for (const BlockSummary& block : block_summaries(workload)) {
    if (block.layer)
      table.row({std::exchange(label, ""), fmt::format("{} x {}", block.count, block.title)});
  }
  if (model.experts > 0)
    table.row({"experts", fmt::format("{} of {}, each {} wide", model.top_k, model.experts,
                                      pretty_count(model.expert_width()))});
  if (!model.note.empty()) table.row({"note", model.note});
  if (!model.source.empty()) table.row({"source", model.source});
  return table.text();
}

}  // namespace

std::string heading(const std::string& name, const std::string& description) {
  return paragraph(description.empty() ? name : name + ": " + description);
}

std::string workload_text(const Workload& workload) {
  if (workload.graph.listed()) return listed_text(workload);
  const std::string given =
      changed_keys(workload.job, "job.") + changed_keys(workload.plan, "plan.");
  return heading(workload.name, workload.description) +
         (workload.graph.imported() ? imported_text(workload) : model_text(workload)) +
         (given.empty() ? "" : "\nJob and plan\n" + given);
}

}  // namespace ridgesim::cli
