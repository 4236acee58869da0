// The indexer of a sparse layer, and the pooling of tokens that it shares with compressed caches.

#include "workload/transformer.hpp"

namespace ridgesim {

// A softmax over each group of tokens, from a projected gate and a bias for each place, weighs
// their projected values. Where groups overlap, each token has a value and a gate for two of them.
// A sequence keeps those of its unfinished group.
TensorId TransformerBlock::compress(const char* name, TensorId x, double width, double ratio,
                                    bool overlaps) {
  const double projected = (overlaps ? 2 : 1) * width;
  Ids inputs = project(std::string(name) + "_in", x,
                       {{Matrix::compressor, {projected}}, {Matrix::compressor, {projected}}},
                       {.replicated = true});
  inputs.push_back(weight({ratio, projected}, wide_));
  if (caches()) graph_.add({{ratio, 2 * projected}, DType::fp32, Role::state});
  constexpr double softmax_terms = 5;
  const Extent entries{tokens_.symbol, tokens_.factor / ratio};
  return norm("compress_norm", mix(name, inputs, {entries, width}, softmax_terms), width);
}

TensorId TransformerBlock::index_keys(TensorId x, double pool) {
  const double width = real(model_.index.dim);
  if (has(LayerKey::compression)) return compress("index_compress", x, width, pool, true);
  const TensorId keys =
      norm("index_norm", project_whole("index_k", x, Matrix::index_key, {width}), width);
  if (pool == 1) return keys;
  const TensorId gate = project_whole("index_k", x, Matrix::compressor, {width});
  return mix("index_compress", {keys, gate, weight({pool, width}, wide_)},
             {{tokens_.symbol, tokens_.factor / pool}, width}, 1);
}

void TransformerBlock::pick_keys(TensorId x, TensorId query_input) {
  if (has(LayerKey::shares_index)) return;
  const KeyIndex& index = model_.index;
  const double heads = real(index.heads);
  const double width = real(index.dim);
  const double pool = has(LayerKey::compression) ? own(LayerKey::compression) : real(index.pool);
  const DType type = caches() ? index.key_dtype.value_or(cache_type()) : wide_;

  const TensorId q =
      rotate(project_whole("index_q", query_input, Matrix::index_query, {heads, width}));
  if (index.weighted) project_whole("index_weights", x, Matrix::index_weights, {heads});
  TensorId k = index_keys(x, pool);
  if (caches()) {
    k = write_cache({k}, 1, width);
    graph_[k].type = type;
    constexpr double scale_of_a_block = 32.0 / 128;
    if (index.key_dtype && bits(type) == 8) graph_[k].stored_bits = 8 + scale_of_a_block;
  }

  const bool narrow = type == DType::fp8 && options_.offered.computes[type];
  const Keys keys{.dtype = narrow ? type : wide_,
                  .mask = {.causal = attention_keys().mask.causal, .pool = pool}};
  for (const Attending& sort : sequences()) {
    const Extent entries{sort.keys.symbol, sort.keys.factor / pool};
    const TensorId queries = part(q, {sort.count, heads, sort.queries, width}, {-1, 1, -1, -1});
    const TensorId cached = graph_.apply(
        ops::arrange, "", {k}, {{sort.count, 1, entries, width}, type}, {.axes = {-1, -1, -1, -1}});
    graph_.apply(ops::pick_keys, "index", {queries, cached},
                 {.shape = {sort.count, sort.queries, real(index.keys)},
                  .type = DType::fp32,
                  .integral = true},
                 keys, Tag::attention);
  }
}

}  // namespace ridgesim
