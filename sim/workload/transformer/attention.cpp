// Attention with heads of keys and values, and what every kind of attention shares.

#include "workload/transformer.hpp"

namespace ridgesim {

TensorId TransformerBlock::mixer(TensorId x) {
  if (kind_.mixer == Mixer::recurrent) return recurrence(x);
  if (model_.compressed.q_rank > 0) return compressed_attention(x);
  return model_.latent.kv_rank > 0 ? latent_attention(x) : attention(x);
}

std::vector<TransformerBlock::Attending> TransformerBlock::sequences() const {
  using enum Symbol;
  if (tower_ != nullptr)
    return {{{media, encoded_.pieces}, encoded_.positions, encoded_.positions}};
  if (kind_.part == BlockKind::Part::encoder_layer) return {{sources, source_len, source_len}};
  if (options_.training) return {{prompts, prompt_len, prompt_keys}};
  return {{prompts, prompt_len, prompt_keys}, {decoders, decode_len, decode_keys}};
}

bool TransformerBlock::caches() const {
  return !options_.training && model_.generates() && kind_.part != BlockKind::Part::encoder_layer;
}

// An 8-bit cache lets 8-bit products attend in that type too. Training attends in 16 bits.
Keys TransformerBlock::attention_keys() const {
  const Precision& precision = options_.precision;
  const bool narrow = !options_.training && tower_ == nullptr && bits(precision.compute) < 16 &&
                      precision.kv == DType::fp8;
  const bool sparse = kind_.mixer == Mixer::sparse;
  const bool windowed = kind_.mixer == Mixer::window || model_.compressed.q_rank > 0;
  return {.dtype = narrow ? DType::fp8 : wide_,
          .training = options_.dropout,
          .mask = {.causal = model_.architecture != Architecture::encoder &&
                             kind_.part != BlockKind::Part::encoder_layer,
                   .window = windowed ? real(model_.window) : 0,
                   .chunked = model_.chunked_window,
                   .pool = std::max(own(LayerKey::compression), sparse ? 1.0 : 0.0),
                   .picked = sparse ? real(model_.index.keys) : 0}};
}

TensorId TransformerBlock::attend(const Attending& sequences, const std::array<Heads, 3>& qkv,
                                  const Keys& keys) {
  Extent entries = sequences.keys;
  entries.factor /= std::max(1.0, keys.mask.pool);
  Ids views;
  for (const Heads& heads : qkv) {
    const Extent length = views.empty() ? sequences.queries : entries;
    views.push_back(graph_.apply(ops::arrange, "", {heads.tensor},
                                 {{sequences.count, heads.count, length, heads.width}, heads.type},
                                 {.axes = {-1, 1, -1, -1}}));
  }
  return graph_.apply(ops::attention, "attention", views,
                      activation({sequences.count, qkv[0].count, sequences.queries, qkv[2].width}),
                      keys, Tag::attention);
}

TensorId TransformerBlock::attend_all(const std::array<Heads, 3>& qkv, const Keys& keys) {
  Ids attended;
  for (const Attending& sort : sequences()) attended.push_back(attend(sort, qkv, keys));
  return by_token(attended, qkv[0].count, qkv[2].width);
}

TensorId TransformerBlock::by_token(const Ids& attended, double heads, double width) {
  return graph_.apply(ops::arrange, "", attended, activation({tokens_, heads, width}),
                      {.axes = {-1, 1, -1}});
}

std::vector<TransformerBlock::Columns> TransformerBlock::gate_columns(double width) const {
  if (!model_.attention_gate && !model_.head_gate) return {};
  return {{Matrix::query, {own(LayerKey::heads), model_.attention_gate ? width : 1}}};
}

TensorId TransformerBlock::gated(TensorId mixed, const Ids& gate) {
  if (gate.empty()) return mixed;
  const TensorId opened = pointwise("attention_gate", Pointwise::silu, gate, Tag::activation);
  return pointwise("attention_gate", Pointwise::multiply, {mixed, opened}, Tag::activation);
}

TensorId TransformerBlock::attention_out(const char* name, TensorId mixed) {
  return project(name, mixed, {{Matrix::attention_out, {hidden_}}},
                 {.contracted = 2, .ends_branch = true})
      .front();
}

TensorId TransformerBlock::write_cache(const Ids& inputs, double heads, double width) {
  return graph_.apply(ops::cache_write, "cache_write", inputs,
                      {.shape = {graph_[inputs.front()].axis(0), heads, width},
                       .type = options_.precision.kv,
                       .role = Role::cache,
                       .windowed = kind_.mixer == Mixer::window});
}

TensorId TransformerBlock::earlier_cache(double heads, double width) {
  return graph_.add({.shape = {tokens_, heads, width},
                     .type = cache_type(),
                     .role = Role::cache,
                     .borrowed = true});
}

TensorId TransformerBlock::attention(TensorId x) {
  using enum LayerKey;
  const bool makes_keys = !has(shares_cache);
  const bool makes_values = makes_keys && !has(keys_as_values);
  const double cached = own(head_dim) + own(value_dim);
  std::vector<Columns> columns{{Matrix::query, {own(heads), own(head_dim)}}};
  if (makes_keys) columns.push_back({Matrix::key, {own(kv_heads), own(head_dim)}});
  if (makes_values) columns.push_back({Matrix::value, {own(kv_heads), own(value_dim)}});
  const std::vector<Columns> gates = gate_columns(own(value_dim));
  columns.insert(columns.end(), gates.begin(), gates.end());
  Ids made = project("qkv", x, columns);

  const std::size_t turned = makes_keys ? 2 : 1;
  for (std::size_t index = 0; model_.qk_norm && index < turned; ++index) {
    made[index] = norm("qk_norm", made[index], own(head_dim));
    graph_.nodes.back().keys.twin = index > 0;
  }
  for (std::size_t index = 0; index < turned; ++index) made[index] = rotate(made[index]);
  TensorId k = makes_keys ? made[1] : earlier_cache(own(kv_heads), cached);
  TensorId v = makes_values ? made[2] : k;
  if (makes_keys && caches()) k = v = write_cache({k, v}, own(kv_heads), cached);
  if (kind_.mixer == Mixer::sparse) pick_keys(x, x);

  const TensorId mixed = attend_all({{{made[0], own(heads), own(head_dim), wide_},
                                      {k, own(kv_heads), own(head_dim), cache_type()},
                                      {v, own(kv_heads), own(value_dim), cache_type()}}},
                                    attention_keys());
  return attention_out("attention_out", gated(mixed, gates.empty() ? Ids{} : Ids{made.back()}));
}

TensorId TransformerBlock::cross_attention(TensorId x) {
  const double size = own(LayerKey::head_dim);
  const double heads = own(LayerKey::heads);
  const double kv_heads = own(LayerKey::kv_heads);
  const TensorId encoded = input({Symbol::source_tokens, hidden_});
  graph_[encoded].leaves = true;
  const TensorId q = project("cross_q", x, {{Matrix::query, {heads, size}}}).front();
  const Ids kv = project("cross_kv", encoded,
                         {{Matrix::key, {kv_heads, size}}, {Matrix::value, {kv_heads, size}}});

  Keys keys = attention_keys();
  keys.mask = {};
  Ids attended;
  for (const Attending& sort : sequences()) {
    attended.push_back(attend({sort.count, sort.queries, Symbol::source_len},
                              {{{q, heads, size, wide_},
                                {kv[0], kv_heads, size, cache_type()},
                                {kv[1], kv_heads, size, cache_type()}}},
                              keys));
  }
  return attention_out("cross_out", by_token(attended, heads, size));
}

}  // namespace ridgesim
