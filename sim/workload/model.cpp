#include "workload/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ridgesim {
namespace {

constexpr double widest = 1e7;

void declare(const Fields& f, LatentAttention& latent) {
  f.number("q_rank", latent.q_rank, 0, widest,
           "Width of the compressed query; 0 if queries are not compressed");
  f.number("kv_rank", latent.kv_rank, 0, widest,
           "Width of the compressed key and value; 0 for ordinary attention");
  f.number("nope_dim", latent.nope_dim, 1, widest, "Width of a key's part without position");
  f.number("rope_dim", latent.rope_dim, 0, widest, "Width of a key's rotary part");
  f.number("v_dim", latent.v_dim, 1, widest, "Width of a value");
}

void declare(const Fields& f, Recurrence& recurrent) {
  f.number("heads", recurrent.heads, 0, widest,
           "Heads of a recurrent (Mamba-2 or linear-attention) layer");
  f.number("head_dim", recurrent.head_dim, 1, widest, "Width of a head's values");
  f.number("state", recurrent.state, 1, widest, "State for each value, or the width of a key");
  f.number("groups", recurrent.groups, 1, widest, "Sets of keys and queries that the heads share");
  f.number("conv", recurrent.conv, 1, 1024, "Length of the short convolution");
  f.number("gates", recurrent.gates, 0, 16, "Scalar gates projected for each head");
}

template <NamedEnum E>
std::vector<E> pattern_of(const std::string& text, const char* key) {
  std::vector<E> pattern;
  for (const std::string& word : split(text, ", ")) {
    E value{};
    FieldTable table;
    Fields(table).choice(key, value, "").set(word);
    pattern.push_back(value);
  }
  return pattern;
}

template <class E>
E at_layer(const std::vector<E>& pattern, Count layer, E usual) {
  return pattern.empty() ? usual : pattern[static_cast<std::size_t>(layer) % pattern.size()];
}

void require(bool holds, const char* key, const std::string& message) {
  if (!holds) throw InputError(key, message);
}

}  // namespace

std::vector<Mixer> parse_mixers(const std::string& text) {
  return pattern_of<Mixer>(text, "model.mixers");
}

std::vector<FeedForward> parse_feed_forwards(const std::string& text) {
  return pattern_of<FeedForward>(text, "model.feed_forwards");
}

void declare(const Fields& f, Model& model) {
  f.value("name", model.name, "Name to show");
  f.value("source", model.source, "Where the shape comes from");
  f.value("note", model.note, "What the description leaves out; it is repeated as a warning");
  f.choice("architecture", model.architecture, "Causal decoder, bidirectional encoder, or both");
  f.number("layers", model.layers, 1, 1e4, "Layers; in an encoder-decoder, the decoder's")
      .required();
  f.number("encoder_layers", model.encoder_layers, 0, 1e4,
           "The encoder's layers in an encoder-decoder");
  f.number("hidden", model.hidden, 1, widest, "Width of the residual stream").required();
  f.number("heads", model.heads, 1, 1e5, "Query heads").required();
  f.number("kv_heads", model.kv_heads, 0, 1e5, "Key and value heads; 0 for one a query head");
  f.number("head_dim", model.head_dim, 0, 1e5, "Width of a head; 0 for hidden / heads");
  f.number("ffn", model.ffn, 0, widest, "Inner width of a dense MLP; 0 for 4 x hidden");
  f.number("vocab", model.vocab, 1, 1e8, "Tokens in the vocabulary, or classes").required();
  f.number("embedding_width", model.embedding_width, 0, widest,
           "Width of the embedding and head, if they are projected to and from hidden; 0 if not");
  f.choice("mlp", model.mlp,
           "swiglu stands for any gated MLP of three matrices, gelu for any of two");
  f.choice("norm", model.norm, "Kind of norm");
  f.value("tied_embeddings", model.tied_embeddings, "The head shares the embedding's matrix");
  f.value("rope", model.rope, "Queries and keys are rotated by position");
  f.number("positions", model.positions, 0, 1e8, "Rows of a learned position table");
  f.number("context", model.context, 0, 1e9,
           "Longest sequence that the model was built for; 0 if unknown");
  f.number("patch_features", model.patch_features, 0, widest,
           "Values in an image patch, which is projected in place of a token's lookup");
  f.value("head_transform", model.head_transform, "A dense layer comes before the head");
  f.value("bias", model.bias, "Projections have biases");
  f.value("qk_norm", model.qk_norm, "Queries and keys are normalised");
  f.value("post_norms", model.post_norms,
          "The outputs of attention and the MLP are normalised too");
  f.value("parallel_block", model.parallel_block,
          "Attention and the MLP read the same input and share one reduction");
  f.value("attention_gate", model.attention_gate,
          "A projected gate multiplies the output of attention");
  f.number("window", model.window, 0, 1e9, "Tokens that a window layer sees");
  f.value("chunked_window", model.chunked_window, "Windows are fixed chunks, and do not slide");
  f.value(
      "mixers", model.mixers,
      "Repeating list of attention, window, recurrent and none; by default window if there is one");
  f.value("feed_forwards", model.feed_forwards,
          "Repeating list of dense, experts and none; by default experts if there are any");
  f.number("experts", model.experts, 0, 1e6, "Routed experts in a layer");
  f.number("top_k", model.top_k, 0, 1e6, "Routed experts that each token uses");
  f.number("expert_ffn", model.expert_ffn, 0, widest, "Inner width of an expert; 0 for ffn");
  f.number("shared_experts", model.shared_experts, 0, 1e3, "Experts that every token uses");
  f.number("shared_ffn", model.shared_ffn, 0, widest,
           "Their inner width together; 0 for shared_experts x expert_ffn");
  f.number("dense_layers", model.dense_layers, 0, 1e4,
           "First layers that have a dense MLP in place of experts");
  declare(f / "latent", model.latent);
  declare(f / "recurrent", model.recurrent);
  f.choice("weight_dtype", model.weight_dtype,
           "Type in which the checkpoint is quantised, the default for inference");
  f.value("only_experts_quantised", model.only_experts_quantised,
          "That type applies to the routed experts alone");
}

void check(const Model& m) {
  require(m.head_dim > 0 || m.latent.kv_rank > 0 || m.hidden % m.heads == 0, "model.heads",
          fmt::format("{} does not divide model.hidden ({}); mend it or give model.head_dim",
                      m.heads, m.hidden));
  require(m.heads % m.kv_head_count() == 0, "model.kv_heads",
          fmt::format("{} must divide model.heads ({})", m.kv_heads, m.heads));
  require(m.experts == 0 ? m.top_k == 0 : m.top_k >= 1 && m.top_k <= m.experts, "model.top_k",
          fmt::format("must be from 1 to model.experts ({}), or 0 without experts", m.experts));
  require((m.architecture == Architecture::encoder_decoder) == (m.encoder_layers > 0),
          "model.encoder_layers",
          "must be above 0 when model.architecture is encoder-decoder, and 0 otherwise");
  for (const BlockKind& block : block_sequence(m)) {
    if (block.mixer == Mixer::window && m.window == 0)
      throw InputError("model.window", "model.mixers has window layers; give their window");
    if (block.mixer == Mixer::recurrent && m.recurrent.heads == 0)
      throw InputError("model.recurrent.heads",
                       "model.mixers has recurrent layers; give their heads");
    if (block.feed_forward == FeedForward::experts && m.experts == 0)
      throw InputError("model.experts", "model.feed_forwards has expert layers; give their count");
  }
}

std::string title_of(const BlockKind& kind) {
  if (kind.part == BlockKind::Part::embedding) return "embedding";
  if (kind.part == BlockKind::Part::head) return "head";
  return fmt::format("{}{}layer ({}, {})", kind.frozen ? "frozen " : "",
                     kind.part == BlockKind::Part::encoder_layer ? "encoder " : "",
                     name(kind.mixer), name(kind.feed_forward));
}

std::vector<BlockKind> block_sequence(const Model& model, Count frozen_layers) {
  using Part = BlockKind::Part;
  const Mixer usual_mixer = model.window > 0 ? Mixer::window : Mixer::attention;
  const FeedForward usual_feed_forward =
      model.experts > 0 ? FeedForward::experts : FeedForward::dense;

  std::vector<BlockKind> blocks{{.part = Part::embedding, .frozen = frozen_layers > 0}};
  for (Count layer = 0; layer < model.depth(); ++layer) {
    const Mixer mixer = at_layer(model.mixers.value(), layer, usual_mixer);
    FeedForward feed_forward = at_layer(model.feed_forwards.value(), layer, usual_feed_forward);
    if (feed_forward == FeedForward::experts && layer < model.dense_layers)
      feed_forward = FeedForward::dense;
    blocks.push_back({layer < model.encoder_layers ? Part::encoder_layer : Part::layer, mixer,
                      feed_forward, layer < frozen_layers});
  }
  blocks.push_back({.part = Part::head});
  return blocks;
}

}  // namespace ridgesim
