#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/dtype.hpp"
#include "base/field.hpp"

namespace ridgesim {

enum class Architecture : std::uint8_t { decoder, encoder, encoder_decoder };
constexpr auto names_of(Architecture) { return words("decoder", "encoder", "encoder-decoder"); }

enum class Mlp : std::uint8_t { swiglu, gelu };
constexpr auto names_of(Mlp) { return words("swiglu", "gelu"); }

enum class Norm : std::uint8_t { rmsnorm, layernorm };
constexpr auto names_of(Norm) { return words("rmsnorm", "layernorm"); }

/// How a layer mixes tokens.
enum class Mixer : std::uint8_t { attention, window, recurrent, none };
constexpr auto names_of(Mixer) { return words("attention", "window", "recurrent", "none"); }

enum class FeedForward : std::uint8_t { dense, experts, none };
constexpr auto names_of(FeedForward) { return words("dense", "experts", "none"); }

/// Lists such as "window, window, attention", which repeat over the layers. Throw InputError.
std::vector<Mixer> parse_mixers(const std::string& text);
std::vector<FeedForward> parse_feed_forwards(const std::string& text);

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

  bool operator==(const Recurrence&) const = default;
};

struct Model {
  std::string name;
  std::string source;
  std::string note;
  Architecture architecture = Architecture::decoder;
  Count layers = 0;
  Count encoder_layers = 0;
  Count hidden = 0;
  Count heads = 0;
  Count kv_heads = 0;
  Count head_dim = 0;
  Count ffn = 0;
  Count vocab = 0;
  Count embedding_width = 0;
  Mlp mlp = Mlp::swiglu;
  Norm norm = Norm::rmsnorm;
  bool tied_embeddings = false;
  bool rope = true;
  Count positions = 0;
  Count context = 0;
  Count patch_features = 0;
  bool head_transform = false;
  bool bias = false;
  bool qk_norm = false;
  bool post_norms = false;
  bool parallel_block = false;
  bool attention_gate = false;
  Count window = 0;
  bool chunked_window = false;
  Parsed<std::vector<Mixer>, parse_mixers> mixers;
  Parsed<std::vector<FeedForward>, parse_feed_forwards> feed_forwards;
  Count experts = 0;
  Count top_k = 0;
  Count expert_ffn = 0;
  Count shared_experts = 0;
  Count shared_ffn = 0;
  Count dense_layers = 0;
  LatentAttention latent;
  Recurrence recurrent;
  std::optional<DType> weight_dtype;
  bool only_experts_quantised = false;

  [[nodiscard]] Count kv_head_count() const { return kv_heads > 0 ? kv_heads : heads; }
  [[nodiscard]] Count head_size() const { return head_dim > 0 ? head_dim : hidden / heads; }
  [[nodiscard]] Count ffn_width() const { return ffn > 0 ? ffn : 4 * hidden; }
  [[nodiscard]] Count expert_width() const { return expert_ffn > 0 ? expert_ffn : ffn_width(); }
  [[nodiscard]] Count shared_width() const {
    return shared_ffn > 0 ? shared_ffn : shared_experts * expert_width();
  }
  [[nodiscard]] Count depth() const { return layers + encoder_layers; }

  bool operator==(const Model&) const = default;
};

void declare(const Fields& fields, Model& model);
void check(const Model& model);

/// A part of the model that is timed once, however often it occurs.
struct BlockKind {
  enum class Part : std::uint8_t { embedding, layer, encoder_layer, head };
  Part part = Part::layer;
  Mixer mixer = Mixer::none;
  FeedForward feed_forward = FeedForward::none;
  bool frozen = false;

  bool operator==(const BlockKind&) const = default;
};

/// Such as "layer (attention, experts)".
std::string title_of(const BlockKind& kind);

/// The embedding, each layer and the head, in order. The lowest `frozen_layers` are not trained.
std::vector<BlockKind> block_sequence(const Model& model, Count frozen_layers = 0);

}  // namespace ridgesim
