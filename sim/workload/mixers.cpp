#include <algorithm>

#include "workload/transformer.hpp"

namespace ridgesim {

TensorId TransformerBlock::mixer(TensorId x) {
  if (kind_.mixer == Mixer::recurrent) return recurrence(x);
  if (kind_.mixer == Mixer::window) graph_.cache_window = real(model_.window);
  return model_.latent.kv_rank > 0 ? latent_attention(x) : attention(x);
}

std::vector<TransformerBlock::Attending> TransformerBlock::sequences() const {
  using enum Symbol;
  if (kind_.part == BlockKind::Part::encoder_layer) return {{sources, source_len, source_len}};
  if (options_.training) return {{prompts, prompt_len, prompt_keys}};
  return {{prompts, prompt_len, prompt_keys}, {decoders, decode_len, decode_keys}};
}

// An 8-bit cache lets 8-bit products attend in that type too. Training attends in 16 bits.
Keys TransformerBlock::attention_keys() const {
  const Precision& precision = options_.precision;
  const bool narrow =
      !options_.training && bits(precision.compute) < 16 && precision.kv == DType::fp8;
  const bool causal =
      model_.architecture != Architecture::encoder && kind_.part != BlockKind::Part::encoder_layer;
  return {.dtype = narrow ? DType::fp8 : wide_,
          .training = options_.dropout,
          .mask = {causal, graph_.cache_window, model_.chunked_window}};
}

TensorId TransformerBlock::attend(const Attending& sequences, const std::array<Heads, 3>& qkv,
                                  const Keys& keys) {
  Ids views;
  for (const Heads& heads : qkv) {
    const Symbol length = views.empty() ? sequences.queries : sequences.keys;
    views.push_back(graph_.apply(ops::arrange, "", {heads.tensor},
                                 {{sequences.count, heads.count, length, heads.width}, heads.type},
                                 {.axes = {-1, 1, -1, -1}}));
  }
  return graph_.apply(ops::attention, "attention", views,
                      activation({sequences.count, qkv[0].count, sequences.queries, qkv[2].width}),
                      keys, Tag::attention);
}

TensorId TransformerBlock::by_token(const Ids& attended, double heads, double width) {
  return graph_.apply(ops::arrange, "", attended, activation({tokens_, heads, width}),
                      {.axes = {-1, 1, -1}});
}

TensorId TransformerBlock::write_cache(const Ids& inputs, double heads, double width) {
  return graph_.apply(ops::cache_write, "cache_write", inputs,
                      {{tokens_, heads, width}, options_.precision.kv, Role::cache});
}

TensorId TransformerBlock::attention(TensorId x) {
  const double size = real(model_.head_size());
  const double heads = real(model_.heads);
  const double kv_heads = real(model_.kv_head_count());
  const Shape queries{heads, size};
  const Shape shared{kv_heads, size};
  Ids made = model_.attention_gate ? project("qkv", x, {queries, shared, shared, queries})
                                   : project("qkv", x, {queries, shared, shared});
  if (model_.qk_norm) {
    for (const std::size_t index : {0U, 1U}) made[index] = norm("qk_norm", made[index], size);
    graph_.nodes.back().keys.twin = true;
  }
  for (std::size_t index = 0; model_.rope && index < 2; ++index)
    made[index] = graph_.apply(ops::rope, "rope", {made[index]}, graph_.like(made[index]));

  const Keys keys = attention_keys();
  const DType stored = options_.training ? wide_ : options_.precision.kv;
  if (!options_.training && keys.mask.causal)
    made[1] = made[2] = write_cache({made[1], made[2]}, kv_heads, 2 * size);
  Ids attended;
  for (const Attending& own : sequences()) {
    attended.push_back(attend(own,
                              {{{made[0], heads, size, wide_},
                                {made[1], kv_heads, size, stored},
                                {made[2], kv_heads, size, stored}}},
                              keys));
  }
  TensorId mixed = by_token(attended, heads, size);
  if (model_.attention_gate) mixed = activate("attention_gate", {made[3], mixed});
  return project("attention_out", mixed, {{hidden_}}, {.contracted = 2, .ends_branch = true})
      .front();
}

// Prefill expands each head's keys and values. Decode applies the same matrix to the queries and
// the outputs instead, for the same FLOPs a token, and so attends to the cached latent as one head.
TensorId TransformerBlock::latent_attention(TensorId x) {
  const LatentAttention& latent = model_.latent;
  const double heads = real(model_.heads);
  const double rank = real(latent.kv_rank);
  const double rotary = real(latent.rope_dim);
  const double key = real(latent.nope_dim) + rotary;
  const double value = real(latent.v_dim);
  const auto part = [&](TensorId whole, const Shape& shape, const Axes& axes) {
    return graph_.apply(ops::arrange, "", {whole}, activation(shape), {.axes = axes});
  };

  const double ranks = real(latent.q_rank) + rank;
  const TensorId compressed =
      norm("latent_norm",
           project("latent_down", x, {{ranks + rotary}}, {.replicated = true}).front(), ranks);
  const TensorId query_input =
      latent.q_rank > 0 ? part(compressed, {tokens_, real(latent.q_rank)}, {0, -1}) : x;
  TensorId q = project("q_up", query_input, {{heads, key}}).front();
  const TensorId kv = project("kv_up", part(compressed, {tokens_, rank}, {0, -1}),
                              {{heads, real(latent.nope_dim) + value}})
                          .front();
  if (rotary > 0) {
    const TensorId turning = part(q, {tokens_, heads, rotary}, {0, 1, -1});
    const TensorId turned = graph_.apply(ops::rope, "rope", {turning}, graph_.like(turning));
    graph_[turned].storage = {q};  // It works in place.
    q = graph_.apply(ops::arrange, "", {q, turned}, graph_.like(q), {.axes = {0, 1, 2}});
  }

  Keys keys = attention_keys();
  const std::vector<Attending> sorts = sequences();
  const TensorId cache =
      options_.training || !keys.mask.causal
          ? compressed
          : write_cache({part(compressed, {tokens_, rank + rotary}, {0, -1})}, 1, rank + rotary);
  Ids attended{attend(
      sorts.front(),
      {{{q, heads, key, wide_}, {kv, heads, key, keys.dtype}, {kv, heads, value, keys.dtype}}},
      keys)};
  if (sorts.size() > 1) {
    const DType stored = options_.precision.kv;
    keys.values_in_keys = true;
    attended.push_back(attend(sorts.back(),
                              {{{q, heads, rank + rotary, wide_},
                                {cache, 1, rank + rotary, stored},
                                {cache, 1, rank, stored}}},
                              keys));
  }
  return project("attention_out", by_token(attended, heads, value), {{hidden_}},
                 {.contracted = 2, .ends_branch = true})
      .front();
}

TensorId TransformerBlock::cross_attention(TensorId x) {
  const double size = real(model_.head_size());
  const double heads = real(model_.heads);
  const double kv_heads = real(model_.kv_head_count());
  const TensorId encoded = input(Symbol::source_tokens);
  graph_[encoded].leaves = true;
  const TensorId q = project("cross_q", x, {{heads, size}}).front();
  const Ids kv = project("cross_kv", encoded, {{kv_heads, size}, {kv_heads, size}});

  Keys keys = attention_keys();
  keys.mask = {};
  const DType stored = options_.training ? wide_ : options_.precision.kv;
  Ids attended;
  for (const Attending& own : sequences()) {
    attended.push_back(attend({own.count, own.queries, Symbol::source_len},
                              {{{q, heads, size, wide_},
                                {kv[0], kv_heads, size, stored},
                                {kv[1], kv_heads, size, stored}}},
                              keys));
  }
  return project("cross_out", by_token(attended, heads, size), {{hidden_}},
                 {.contracted = 2, .ends_branch = true})
      .front();
}

TensorId TransformerBlock::recurrence(TensorId x) {
  const Recurrence& r = model_.recurrent;
  const double heads = real(r.heads);
  const double width = real(r.head_dim);
  const double groups = real(r.groups);
  const double keys = 2 * real(r.state);
  const Ids made = project(
      "recurrent_in", x, {{heads, width}, {heads, width}, {groups, keys}, {heads, real(r.gates)}});
  Ids inputs{pointwise("convolution", Pointwise::gelu, {made[1]}),
             pointwise("convolution", Pointwise::gelu, {made[2]}), made[3]};
  graph_.nodes.back().keys.twin = true;

  for (const Shape& convolved : {Shape{heads, width}, Shape{groups, keys}}) {
    inputs.push_back(weight({convolved[0], convolved[1], real(r.conv)}, wide_));
    inputs.push_back(
        graph_.add({{convolved[0], convolved[1], real(r.conv - 1)}, DType::bf16, Role::state}));
  }
  inputs.push_back(graph_.add({{heads, width, real(r.state)}, DType::fp32, Role::state}));
  const TensorId scanned = graph_.apply(ops::recurrence, "scan", inputs, graph_.like(made[1]));
  return project("recurrent_out", activate("recurrent_gate", {made[0], scanned}), {{hidden_}},
                 {.contracted = 2, .ends_branch = true})
      .front();
}

}  // namespace ridgesim
