#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "workload/model_parts.hpp"
#include "workload/stored.hpp"
#include "workload/tower.hpp"

namespace ridgesim {

enum class Architecture : std::uint8_t { decoder, encoder, encoder_decoder };
constexpr auto names_of(Architecture) { return words("decoder", "encoder", "encoder-decoder"); }

/// What comes out of the model: the next token, a class for each sequence or token, or a vector.
enum class Head : std::uint8_t { words, labels, token_labels, none };
constexpr auto names_of(Head) { return words("words", "labels", "token-labels", "none"); }

/// Lists such as "window, window, attention", which repeat over the layers. Throw InputError.
std::vector<Mixer> parse_mixers(const std::string& text);
std::vector<FeedForward> parse_feed_forwards(const std::string& text);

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
  std::optional<DType> compute_dtype;
  std::optional<DType> kv_dtype;
  Bytes scale_bits;
  StoredLists stored;
  Count value_dim = 0;
  Count expert_hidden = 0;
  Count residual_rank = 0;
  bool qkv_bias = false;
  bool out_bias = false;
  bool mlp_bias = false;
  bool head_gate = false;
  Head head = Head::words;
  Count labels = 2;
  LayerLists by_layer;
  KeyIndex index;
  CompressedAttention compressed;
  Streams streams;
  LayerInputs layer_inputs;
  PredictionLayers prediction;
  Speech speech;
  VisionTower vision;
  AudioTower audio;

  [[nodiscard]] Count kv_head_count() const { return kv_heads > 0 ? kv_heads : heads; }
  [[nodiscard]] Count head_size() const { return head_dim > 0 ? head_dim : hidden / heads; }
  [[nodiscard]] Count ffn_width() const { return ffn > 0 ? ffn : 4 * hidden; }
  [[nodiscard]] Count expert_width() const { return expert_ffn > 0 ? expert_ffn : ffn_width(); }
  [[nodiscard]] Count shared_width() const {
    return shared_ffn > 0 ? shared_ffn : shared_experts * expert_width();
  }
  [[nodiscard]] Count depth() const { return layers + encoder_layers; }
  /// Whether it writes tokens one by one, and so keeps a cache.
  [[nodiscard]] bool generates() const {
    return architecture != Architecture::encoder && head == Head::words;
  }
  /// Whether its prompts go in that cache, so that they can be cut into pieces and reused.
  [[nodiscard]] bool caches_prompts() const {
    return architecture == Architecture::decoder && generates();
  }
  [[nodiscard]] bool quantised() const { return weight_dtype || stored != StoredLists{}; }

  bool operator==(const Model&) const = default;
};

void declare(const Fields& fields, Model& model);
void check(const Model& model);

/// In place of a layer's number, for one whose own matrices are all in 16 bits.
constexpr Count unquantised_layer = -1;

/// How the checkpoint stores one matrix of one layer.
StoredFormat stored_format(const Model& model, Matrix matrix, Count layer);

/// Keys, or groups of them, that were changed and describe something that no layer has.
std::vector<std::string> idle_keys(const Model& model);

}  // namespace ridgesim
