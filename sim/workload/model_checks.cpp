#include <fmt/format.h>

#include <algorithm>

#include "workload/blocks.hpp"

namespace ridgesim {
namespace {

template <class... Args>
void require(bool holds, std::string_view key, fmt::format_string<Args...> message,
             Args&&... args) {
  if (!holds)
    throw InputError(fmt::format("model.{}", key),
                     fmt::format(message, std::forward<Args>(args)...));
}

/// A list is parsed when it is set, without knowing its key.
void require_readable(const auto& list, std::string_view group, std::string_view key) {
  try {
    static_cast<void>(list.value());
  } catch (const InputError& error) {
    throw InputError(fmt::format("model.{}{}", group, key), error.problems().front().message);
  }
}

void check_tower(const Tower& tower, const std::string& group) {
  require_readable(tower.stem, group, "stem");
  require_readable(tower.projector, group, "projector");
  require(tower.layers == 0 || tower.head_dim > 0 || tower.hidden >= tower.heads, group + "heads",
          "{} is more than its width ({}); lower it", tower.heads, tower.hidden);
  require(tower.kv_heads == 0 || tower.heads % tower.kv_heads == 0, group + "kv_heads",
          "{} must divide its heads ({})", tower.kv_heads, tower.heads);
}

void check_shape(const Model& m, const LayerShape& shape) {
  using enum LayerKey;
  for (const LayerKey key : {heads, kv_heads, head_dim, value_dim, ffn, nope_dim}) {
    if (shape[key] == 0 && !m.by_layer[key].empty())
      throw InputError(fmt::format("model.by_layer.{}", name(key)),
                       "has a 0; write auto for the model's own value");
  }
  require(shape[head_dim] > 0 || m.latent.kv_rank > 0, "by_layer.heads",
          "{} is more than model.hidden; lower it or give model.head_dim", shape[heads]);
  require(m.latent.kv_rank > 0 || shape[heads] % shape[kv_heads] == 0,
          m.by_layer[kv_heads].empty() ? "by_layer.heads" : "by_layer.kv_heads",
          "a layer's key and value heads ({}) must divide its query heads ({})", shape[kv_heads],
          shape[heads]);
  require(shape[compression] == 0 || m.compressed.q_rank > 0, "compressed.q_rank",
          "model.by_layer.compression needs compressed attention; give its queries' rank");
  require(m.compressed.q_rank == 0 || shape[heads] % m.compressed.out_groups == 0,
          "compressed.out_groups", "{} must divide the heads ({})", m.compressed.out_groups,
          shape[heads]);
}

void check_layer(const Model& m, const BlockKind& block) {
  require(block.mixer != Mixer::window || m.window > 0, "window",
          "model.mixers has window layers; give their window");
  require(block.mixer != Mixer::recurrent || m.recurrent.heads > 0, "recurrent.heads",
          "model.mixers has recurrent layers; give their heads");
  require(block.mixer != Mixer::sparse || m.index.heads > 0, "index.heads",
          "model.mixers has sparse layers; give their indexer's heads");
  require(block.feed_forward != FeedForward::experts || m.experts > 0, "experts",
          "model.feed_forwards has expert layers; give their count");
  check_shape(m, block.shape);
}

}  // namespace

void check(const Model& m) {
  require_readable(m.mixers, "", "mixers");
  require_readable(m.feed_forwards, "", "feed_forwards");
  for (const LayerKey key : all<LayerKey>())
    require_readable(m.by_layer[key], "by_layer.", name(key));
  for (const Matrix matrix : all<Matrix>())
    require_readable(m.stored[matrix], "stored.", name(matrix));
  check_tower(m.vision, "vision.");
  check_tower(m.audio, "audio.");

  require(m.head_dim > 0 || m.latent.kv_rank > 0 || m.hidden % m.heads == 0, "heads",
          "{} does not divide model.hidden ({}); mend it or give model.head_dim", m.heads,
          m.hidden);
  require(m.heads % m.kv_head_count() == 0, "kv_heads", "{} must divide model.heads ({})",
          m.kv_heads, m.heads);
  require(m.experts == 0 ? m.top_k == 0 : m.top_k >= 1 && m.top_k <= m.experts, "top_k",
          "must be from 1 to model.experts ({}), or 0 without experts", m.experts);
  const bool both = m.architecture == Architecture::encoder_decoder;
  require(both == (m.encoder_layers > 0), "encoder_layers",
          "must be above 0 when model.architecture is encoder-decoder, and 0 otherwise");
  require(both || m.speech.bands == 0, "speech.bands",
          "needs model.architecture=encoder-decoder; a decoder hears through model.audio");
  require(!both || m.head == Head::words, "head", "must be words in an encoder-decoder");
  require(m.compressed.q_rank == 0 || m.latent.kv_rank == 0, "compressed.q_rank",
          "cannot go with latent attention; set it or model.latent.kv_rank to 0");
  require(m.compressed.q_rank == 0 || m.window > 0, "window",
          "compressed attention has a window in every layer; give it");

  std::vector<BlockKind> blocks = block_sequence(m, 0, {.prediction = m.prediction.layers > 0});
  blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
  for (const BlockKind& block : blocks) {
    if (block.part != BlockKind::Part::embedding && block.part != BlockKind::Part::head)
      check_layer(m, block);
  }
}

std::vector<std::string> idle_keys(const Model& m) {
  static const Model usual;
  const std::vector<BlockKind> blocks = block_sequence(m, 0, {.prediction = true});
  const auto has = [&](Mixer mixer) {
    return std::ranges::find(blocks, mixer, &BlockKind::mixer) != blocks.end();
  };
  const bool routes =
      std::ranges::find(blocks, FeedForward::experts, &BlockKind::feed_forward) != blocks.end();
  std::vector<std::string> keys;
  const auto note = [&](bool applies, const char* key, auto member) {
    if (!applies && m.*member != usual.*member) keys.push_back(std::string("model.") + key);
  };
  note(has(Mixer::sparse), "index", &Model::index);
  note(has(Mixer::recurrent), "recurrent", &Model::recurrent);
  note(m.latent.kv_rank > 0, "latent", &Model::latent);
  note(m.compressed.q_rank > 0, "compressed", &Model::compressed);
  note(m.streams.count > 1, "streams", &Model::streams);
  note(m.layer_inputs.width > 0, "layer_inputs", &Model::layer_inputs);
  note(m.prediction.layers == 0 || m.generates(), "prediction", &Model::prediction);
  note(m.speech.bands > 0, "speech", &Model::speech);
  note(m.vision.exists(), "vision", &Model::vision);
  note(m.audio.exists(), "audio", &Model::audio);
  note(m.head == Head::labels || m.head == Head::token_labels, "labels", &Model::labels);
  note(routes, "expert_ffn", &Model::expert_ffn);
  note(routes, "expert_hidden", &Model::expert_hidden);
  note(routes, "shared_experts", &Model::shared_experts);
  note(routes, "shared_ffn", &Model::shared_ffn);
  note(m.weight_dtype.has_value(), "scale_bits", &Model::scale_bits);
  note(m.weight_dtype.has_value(), "compute_dtype", &Model::compute_dtype);
  return keys;
}

}  // namespace ridgesim
