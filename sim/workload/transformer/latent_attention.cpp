// Attention whose heads all read one cached vector a token.

#include "workload/transformer.hpp"

namespace ridgesim {

// The compressed query, if there is one, and then the latent with its rotary part. One matrix makes
// both unless the checkpoint stores them differently.
TensorId TransformerBlock::latents(TensorId x) {
  const double query = real(model_.latent.q_rank);
  const double rank = has(LayerKey::shares_cache) ? 0 : real(model_.latent.kv_rank);
  const double cached = rank > 0 ? rank + own(LayerKey::rope_dim) : 0;
  if (query + cached == 0) return x;
  TensorId both = 0;
  if (query > 0 && cached > 0 && types(Matrix::query_down) != types(Matrix::latent_down)) {
    const Ids apart =
        project("latent_down", x, {{Matrix::query_down, {query}}, {Matrix::latent_down, {cached}}},
                {.replicated = true});
    both = graph_.apply(ops::arrange, "", apart, activation({tokens_, query + cached}),
                        {.axes = {0, -1}});
  } else {
    both = project_whole("latent_down", x, cached > 0 ? Matrix::latent_down : Matrix::query_down,
                         {query + cached});
    if (cached > 0) {
      matrices_[Matrix::latent_down] -= hidden_ * query;
      matrices_[Matrix::query_down] += hidden_ * query;
    }
  }
  return norm("latent_norm", both, query + rank);
}

// Prefill expands each head's keys and values. Decode applies the same matrix to the queries and
// the outputs instead, for the same FLOPs a token, and so attends to the cached latent as one head.
// So does a sparse layer always, as only then do a query's heads share the keys that it gathers.
TensorId TransformerBlock::latent_attention(TensorId x) {
  const LatentAttention& latent = model_.latent;
  const double heads = own(LayerKey::heads);
  const double rank = real(latent.kv_rank);
  const double rotary = own(LayerKey::rope_dim);
  const double key = own(LayerKey::nope_dim) + rotary;
  const double value = real(latent.v_dim);
  const bool shares = has(LayerKey::shares_cache);

  const TensorId compressed = latents(x);
  const TensorId query_input =
      latent.q_rank > 0 ? part(compressed, {tokens_, real(latent.q_rank)}, {0, -1}) : x;
  const std::vector<Columns> gates = gate_columns(value);
  const Ids gate = gates.empty() ? Ids{} : project("attention_gate_in", x, gates);
  TensorId q = project("q_up", query_input, {{Matrix::query, {heads, key}}}).front();
  const TensorId kv = project("kv_up", part(compressed, {tokens_, rank}, {0, -1}),
                              {{Matrix::latent_up, {heads, own(LayerKey::nope_dim) + value}}})
                          .front();
  if (rotary > 0 && model_.rope) {
    const TensorId turned = rotate(part(q, {tokens_, heads, rotary}, {0, 1, -1}));
    graph_[turned].storage = {q};  // It works in place.
    q = graph_.apply(ops::arrange, "", {q, turned}, graph_.like(q), {.axes = {0, 1, 2}});
  }

  TensorId cache = shares ? earlier_cache(1, rank + rotary) : compressed;
  if (caches() && !shares)
    cache = write_cache({part(compressed, {tokens_, rank + rotary}, {0, -1})}, 1, rank + rotary);
  if (kind_.mixer == Mixer::sparse) pick_keys(x, query_input);

  Keys keys = attention_keys();
  Ids attended;
  for (const Attending& sort : sequences()) {
    keys.values_in_keys = kind_.mixer == Mixer::sparse || sort.count.symbol == Symbol::decoders;
    const std::array<Heads, 3> absorbed{{{q, heads, rank + rotary, wide_},
                                         {cache, 1, rank + rotary, cache_type()},
                                         {cache, 1, rank, cache_type()}}};
    const std::array<Heads, 3> expanded{
        {{q, heads, key, wide_}, {kv, heads, key, keys.dtype}, {kv, heads, value, keys.dtype}}};
    attended.push_back(attend(sort, keys.values_in_keys ? absorbed : expanded, keys));
  }
  // The absorbed matrix is timed as `kv_up`, so its gradient must flow through that.
  if (kind_.mixer == Mixer::sparse) attended.push_back(kv);
  return attention_out("attention_out", gated(by_token(attended, heads, value), gate));
}

// Keys and values are one vector. The cache has it for each token of the window, and one pooled
// vector for every few tokens of the whole sequence.
TensorId TransformerBlock::compressed_attention(TensorId x) {
  const CompressedAttention& shape = model_.compressed;
  const double heads = own(LayerKey::heads);
  const double width = own(LayerKey::head_dim);
  const double q_rank = real(shape.q_rank);
  const bool sparse = kind_.mixer == Mixer::sparse;

  const Ids down =
      project("latent_down", x, {{Matrix::query_down, {q_rank}}, {Matrix::latent_down, {width}}},
              {.replicated = true});
  const TensorId query_input = norm("latent_norm", down[0], q_rank);
  Ids entries{norm("latent_norm", down[1], width)};
  graph_.nodes.back().keys.twin = true;
  const TensorId q =
      rotate(project("q_up", query_input, {{Matrix::query, {heads, width}}}).front());
  if (has(LayerKey::compression))
    entries.push_back(compress("compress", x, width, own(LayerKey::compression), sparse));
  for (std::size_t index = 0; caches() && index < entries.size(); ++index) {
    entries[index] = write_cache({entries[index]}, 1, width);
    graph_[entries[index]].windowed = index == 0;
  }
  if (sparse) pick_keys(x, query_input);

  Keys keys = attention_keys();
  keys.values_in_keys = true;
  const TensorId cache = graph_.apply(ops::arrange, "", entries,
                                      {{tokens_, 1, width}, cache_type()}, {.axes = {0, -1, -1}});
  const Heads shared{cache, 1, width, cache_type()};
  const TensorId mixed = attend_all({{{q, heads, width, wide_}, shared, shared}}, keys);

  // Each group of heads has a matrix of its own, which narrows it before the groups are joined.
  const double groups = real(shape.out_groups);
  const TensorId grouped = part(mixed, {tokens_, groups, heads * width / groups}, {0, 1, -1});
  const TensorId low = graph_.apply(
      ops::grouped_linear, "attention_group",
      {grouped,
       matrix({groups, heads * width / groups, real(shape.out_rank)}, Matrix::attention_out)},
      activation({tokens_, groups, real(shape.out_rank)}),
      {.dtype = types(Matrix::attention_out).compute});
  return attention_out("attention_out", low);
}

}  // namespace ridgesim
