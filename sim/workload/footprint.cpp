#include "workload/footprint.hpp"

#include <algorithm>

#include "graph/operators.hpp"
#include "workload/front_end.hpp"

namespace ridgesim {

ModelSize model_size(const Model& model) {
  const ModelGraph graph = transformer_graph(model, {});
  const double used = model.experts > 0 ? real(model.top_k) / real(model.experts) : 0;
  std::vector<Holdings> holdings;
  for (const Graph& block : graph.blocks) holdings.push_back(holdings_of(block));
  ModelSize size;
  for (const BlockRun& run : graph.sequence) {
    const Holdings& held = holdings[run.kind];
    const double count = real(run.count);
    size.parameters += count * (held.dense.parameters + held.experts.parameters);
    size.active_parameters += count * (held.dense.parameters + used * held.experts.parameters);
    size.kv_per_token += count * held.cache_per_token;
    size.fixed_state += count * held.state;
  }
  return size;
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
