#include "cli/workload_text.hpp"

#include <fmt/format.h>

#include <algorithm>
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

std::string storage_text(const Model& model) {
  std::string text;
  if (model.weight_dtype)
    text = fmt::format(", {} in {}", model.only_experts_quantised ? "with the experts" : "mostly",
                       name(*model.weight_dtype));
  if (model.kv_dtype) text += fmt::format(", for a cache in {}", name(*model.kv_dtype));
  return text;
}

std::string cache_text(const Model& model, const ModelSize& size) {
  std::string all = pretty_number(size.kv_per_token.value) + " bytes a token";
  if (!size.windowed_per_token.positive()) return all;
  return fmt::format("{}, of which {} kept only for the last {} tokens", all,
                     size.windowed_per_token == size.kv_per_token
                         ? "all are"
                         : pretty_number(size.windowed_per_token.value) + " are",
                     pretty_count(model.window));
}

std::string heads_text(const Model& model) {
  if (model.latent.kv_rank > 0) return "latent";
  return fmt::format("{} KV, of {}", model.compressed.q_rank > 0 ? 1 : model.kv_head_count(),
                     model.head_size());
}

/// The parts that only some jobs load, which the other figures leave out.
void add_optional_parts(TextTable& table, const Model& model, const ModelSize& size) {
  const auto add = [&](const char* part, double parameters, Count layers, const char* when) {
    if (parameters > 0)
      table.row({part, fmt::format("{} more parameters in {}, {}", pretty_large(parameters),
                                   counted(layers, "layer"), when)});
  };
  add("vision tower", size.vision_parameters, model.vision.layers, "with job.images");
  add("audio tower", size.audio_parameters, model.audio.layers, "with job.audio");
  add("prediction", size.prediction_parameters, model.prediction.layers,
      "in training or with job.draft.tokens");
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
  if (model.quantised())
    table.row({"as stored", fmt::format("{} ({}){}", pretty(size.stored),
                                        pretty_binary(size.stored), storage_text(model))});
  if (size.kv_per_token.positive()) table.row({"16-bit cache", cache_text(model, size)});
  if (size.fixed_state.positive())
    table.row({"fixed state", pretty(size.fixed_state) + " a sequence"});
  table.row({"shape", fmt::format("{}, width {}, {} heads ({}), vocabulary {}",
                                  name(model.architecture), pretty_count(model.hidden), model.heads,
                                  heads_text(model), pretty_count(model.vocab))});
  // Layers that differ only in their formats are one row.
  std::vector<std::pair<std::string, Count>> layers;
  for (const BlockSummary& block : block_summaries(workload)) {
    const auto same = std::ranges::find(layers, block.title, &std::pair<std::string, Count>::first);
    if (block.layer)
      (same != layers.end() ? *same : layers.emplace_back(block.title, 0)).second += block.count;
  }
  const char* label = "layers";
  for (const auto& [title, count] : layers)
    table.row({std::exchange(label, ""), fmt::format("{} x {}", count, title)});
  if (model.experts > 0)
    table.row({"experts", fmt::format("{} of {}, each {} wide", model.top_k, model.experts,
                                      pretty_count(model.expert_width()))});
  if (model.index.heads > 0)
    table.row({"sparse layers", fmt::format("each query sees {} keys, picked by {} of {}",
                                            pretty_count(model.index.keys),
                                            counted(model.index.heads, "head"), model.index.dim)});
  if (model.head != Head::words)
    table.row({"head", model.head == Head::none
                           ? "none, so it gives embeddings"
                           : fmt::format("{} for each {}", counted(model.labels, "label"),
                                         model.head == Head::labels ? "sequence" : "token")});
  add_optional_parts(table, model, size);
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
