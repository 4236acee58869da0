#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/dtype.hpp"
#include "base/field.hpp"
#include "workload/layer_list.hpp"

/// The groups of keys that describe one mechanism of a model each.
namespace ridgesim {

enum class Mlp : std::uint8_t { swiglu, gelu };
constexpr auto names_of(Mlp) { return words("swiglu", "gelu"); }

enum class Norm : std::uint8_t { rmsnorm, layernorm };
constexpr auto names_of(Norm) { return words("rmsnorm", "layernorm"); }

/// How a layer mixes tokens.
enum class Mixer : std::uint8_t { attention, window, recurrent, none, sparse };
constexpr auto names_of(Mixer) {
  return words("attention", "window", "recurrent", "none", "sparse");
}

enum class FeedForward : std::uint8_t { dense, experts, none };
constexpr auto names_of(FeedForward) { return words("dense", "experts", "none"); }

struct LatentAttention {
  Count q_rank = 0;
  Count kv_rank = 0;
  Count nope_dim = 128;
  Count rope_dim = 64;
  Count v_dim = 128;

  bool operator==(const LatentAttention&) const = default;
};

/// A linear-attention or Mamba-2 mixer, which keeps a fixed state in place of a cache.
struct Recurrence {
  Count heads = 0;
  Count head_dim = 64;
  Count state = 128;
  Count groups = 1;
  Count conv = 4;
  Count gates = 1;
  Count gate_rank = 0;
  DType state_dtype = DType::fp32;

  bool operator==(const Recurrence&) const = default;
};

/// What picks the keys that a query of a sparse layer attends to. It scores every key with small
/// heads of its own, and keeps a cache for them.
struct KeyIndex {
  Count heads = 0;
  Count dim = 128;
  Count keys = 2048;
  Count pool = 1;
  bool weighted = true;
  std::optional<DType> key_dtype;

  bool operator==(const KeyIndex&) const = default;
};

/// Attention to one shared head, over a window of tokens and a pooled summary of all before them.
struct CompressedAttention {
  Count q_rank = 0;
  Count out_rank = 1024;
  Count out_groups = 1;

  bool operator==(const CompressedAttention&) const = default;
};

enum class StreamMixing : std::uint8_t { branch, layer };
constexpr auto names_of(StreamMixing) { return words("branch", "layer"); }

/// A residual stream that is several times as wide as the layers.
struct Streams {
  Count count = 1;
  StreamMixing mixing = StreamMixing::branch;

  bool operator==(const Streams&) const = default;
};

/// A further embedding, of which each layer gets a part.
struct LayerInputs {
  Count width = 0;
  Count vocab = 0;

  bool operator==(const LayerInputs&) const = default;
};

/// Layers that each predict one token further ahead.
struct PredictionLayers {
  Count layers = 0;
  std::optional<Mixer> mixer;
  std::optional<FeedForward> feed_forward;
  bool quantised = true;

  bool operator==(const PredictionLayers&) const = default;
};

/// An encoder that hears a fixed length of audio in place of tokens.
struct Speech {
  Count bands = 0;
  Count positions = 1500;

  bool operator==(const Speech&) const = default;
};

/// What may differ from layer to layer, besides the mixer and the feed-forward.
enum class LayerKey : std::uint8_t {
  heads,
  kv_heads,
  head_dim,
  value_dim,
  ffn,
  shared_ffn,
  nope_dim,
  rope_dim,
  compression,
  shares_cache,
  shares_index,
  keys_as_values,
};
constexpr auto names_of(LayerKey) {
  return words("heads", "kv_heads", "head_dim", "value_dim", "ffn", "shared_ffn", "nope_dim",
               "rope_dim", "compression", "shares_cache", "shares_index", "keys_as_values");
}

using LayerLists = EnumMap<LayerKey, Parsed<LayerValues, parse_layer_values>>;

void declare(const Fields& fields, LatentAttention& latent);
void declare(const Fields& fields, Recurrence& recurrent);
void declare(const Fields& fields, KeyIndex& index);
void declare(const Fields& fields, CompressedAttention& compressed);
void declare(const Fields& fields, Streams& streams);
void declare(const Fields& fields, LayerInputs& inputs);
void declare(const Fields& fields, PredictionLayers& prediction);
void declare(const Fields& fields, Speech& speech);
void declare(const Fields& fields, LayerLists& lists);

/// The bound on any width of a model.
constexpr double widest_layer = 1e7;

}  // namespace ridgesim
