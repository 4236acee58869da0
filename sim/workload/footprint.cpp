#include "workload/footprint.hpp"

#include <algorithm>

#include "graph/operators.hpp"
#include "workload/transformer.hpp"

namespace ridgesim {
namespace {

/// Calls `visit` with each block in turn, what it holds and its matrices. Each kind is built once.
void visit_blocks(const Model& model, const GraphOptions& options, OptionalParts parts,
                  const auto& visit) {
  std::vector<BlockKind> kinds;
  std::vector<std::pair<Holdings, EnumMap<Matrix, double>>> built;
  for (const BlockKind& block : block_sequence(model, 0, parts)) {
    const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, block) - kinds.begin());
    if (kind == kinds.size()) {
      TransformerBlock builder(model, options, block);
      const Holdings held = holdings_of(builder.build());
      kinds.push_back(block);
      built.emplace_back(held, builder.matrices());
    }
    visit(block, built[kind].first, built[kind].second);
  }
}

}  // namespace

ModelSize model_size(const Model& model) {
  const GraphOptions options{.checkpoint = {true, true, true}, .images = {1, 1}, .audio = {1, 1}};
  const double used = model.experts > 0 ? real(model.top_k) / real(model.experts) : 0;
  ModelSize size;
  visit_blocks(model, options, {true, true, true},
               [&](const BlockKind& block, const Holdings& held, const auto&) {
                 const double parameters = held.dense.parameters + held.experts.parameters;
                 if (block.sense == BlockKind::Sense::vision) {
                   size.vision_parameters += parameters;
                 } else if (block.sense == BlockKind::Sense::audio) {
                   size.audio_parameters += parameters;
                 } else if (block.part == BlockKind::Part::prediction_layer) {
                   size.prediction_parameters += parameters;
                 } else {
                   size.parameters += parameters;
                   size.active_parameters += held.dense.parameters + used * held.experts.parameters;
                   size.kv_per_token += held.cache_per_token + held.windowed_per_token;
                   size.windowed_per_token += held.windowed_per_token;
                   size.fixed_state += held.state;
                   size.stored += held.dense.size + held.experts.size;
                 }
               });
  return size;
}

std::vector<EnumMap<Matrix, double>> matrix_sizes(const Model& model) {
  std::vector<EnumMap<Matrix, double>> layers(static_cast<std::size_t>(model.depth()));
  auto next = layers.begin();
  visit_blocks(model, {}, {}, [&](const BlockKind& block, const Holdings&, const auto& matrices) {
    const bool end =
        block.part == BlockKind::Part::embedding || block.part == BlockKind::Part::head;
    (end ? layers.front() : *next++).add(matrices);
  });
  return layers;
}

std::vector<BlockSummary> block_summaries(const Workload& workload) {
  const ModelGraph graph = graph_of(workload, {});
  Sizes example = unit_sizes;
  example[Symbol::prompts] = real(workload.graph.batch);
  std::vector<BlockSummary> summaries;
  for (const Graph& block : graph.blocks) {
    Holdings held = holdings_of(block);
    held.dense.add(held.experts);
    summaries.push_back({block.title, 0, block.layer,
                         std::ranges::count_if(block.nodes, std::not_fn(is_view)),
                         held.dense.parameters, held.dense.size, flops_of(block, example)});
  }
  for (const BlockRun& run : graph.sequence) summaries[run.kind].count += run.count;
  return summaries;
}

}  // namespace ridgesim
