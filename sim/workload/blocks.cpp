#include "workload/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace ridgesim {
namespace {

using Part = BlockKind::Part;

/// Without a layer, the shape that no list has changed.
LayerShape shape_of(const Model& model, std::optional<Count> layer) {
  using enum LayerKey;
  LayerShape shape;
  const auto settle = [&](LayerKey key, Count usual) {
    shape[key] = layer ? at_layer(model.by_layer[key].value(), *layer).value_or(usual) : usual;
  };
  settle(heads, model.heads);
  settle(kv_heads, model.kv_heads > 0 ? model.kv_heads : shape[heads]);
  settle(head_dim,
         model.head_dim > 0 ? model.head_dim : model.hidden / std::max<Count>(1, shape[heads]));
  settle(value_dim, model.value_dim > 0 ? model.value_dim : shape[head_dim]);
  settle(ffn, model.ffn_width());
  settle(shared_ffn, model.shared_width());
  settle(nope_dim, model.latent.nope_dim);
  settle(rope_dim, model.latent.rope_dim);
  for (const LayerKey key : {compression, shares_cache, shares_index, keys_as_values})
    settle(key, 0);
  return shape;
}

bool attends(Mixer mixer) { return mixer != Mixer::recurrent && mixer != Mixer::none; }

void add_layers(std::vector<BlockKind>& blocks, const Model& model, Count frozen_layers) {
  const Mixer usual_mixer = model.window > 0 ? Mixer::window : Mixer::attention;
  const FeedForward usual_feed_forward =
      model.experts > 0 ? FeedForward::experts : FeedForward::dense;
  const bool varies = model.by_layer != LayerLists{};
  const bool formats_vary = model.stored != StoredLists{};
  const LayerShape usual = shape_of(model, std::nullopt);
  std::map<StoredFormats, Count> first_stored;

  for (Count layer = 0; layer < model.depth(); ++layer) {
    BlockKind& block = blocks.emplace_back(
        BlockKind{.part = layer < model.encoder_layers ? Part::encoder_layer : Part::layer,
                  .mixer = at_layer(model.mixers.value(), layer, usual_mixer),
                  .feed_forward = at_layer(model.feed_forwards.value(), layer, usual_feed_forward),
                  .frozen = layer < frozen_layers,
                  .shape = varies ? shape_of(model, layer) : usual});
    if (block.feed_forward == FeedForward::experts && layer < model.dense_layers)
      block.feed_forward = FeedForward::dense;
    if (!formats_vary) continue;
    StoredFormats formats;
    for (const auto& list : model.stored.values) formats.push_back(at_layer(list.value(), layer));
    block.stored_like = first_stored.try_emplace(formats, layer).first->second;
  }
}

/// It is shaped like the last layer of its kind, but has a cache and an indexer of its own.
BlockKind prediction_layer(const Model& model, const std::vector<BlockKind>& blocks) {
  const PredictionLayers& prediction = model.prediction;
  BlockKind own{.mixer = prediction.mixer.value_or(Mixer::attention),
                .shape = shape_of(model, std::nullopt)};
  BlockKind fed{.feed_forward = FeedForward::dense};
  for (const BlockKind& block : blocks) {
    if (block.part != Part::layer) continue;
    if (prediction.mixer ? block.mixer == prediction.mixer : attends(block.mixer)) own = block;
    if (block.feed_forward != FeedForward::none) fed = block;
  }
  own.part = Part::prediction_layer;
  own.frozen = false;
  own.feed_forward = prediction.feed_forward.value_or(fed.feed_forward);
  own.stored_like = prediction.quantised ? fed.stored_like : unquantised_layer;
  if (own.mixer == Mixer::window) own.shape[LayerKey::compression] = 0;
  own.shape[LayerKey::shares_cache] = own.shape[LayerKey::shares_index] = 0;
  return own;
}

void add_tower(std::vector<BlockKind>& blocks, const Tower& tower, BlockKind::Sense sense,
               bool frozen) {
  if (!tower.exists()) return;
  const LayerShape shape = shape_of(tower_model(tower), std::nullopt);
  blocks.push_back({.part = Part::stem, .frozen = frozen, .sense = sense});
  for (Count layer = 0; layer < tower.layers; ++layer) {
    const bool local = tower.window > 0 && layer < tower.layers - tower.full_layers;
    blocks.push_back({Part::tower_layer, local ? Mixer::window : Mixer::attention,
                      FeedForward::dense, frozen, sense, shape});
  }
  blocks.push_back({.part = Part::projector, .frozen = frozen, .sense = sense});
}

std::vector<std::string> peculiarities(const Model& model, const BlockKind& kind) {
  std::vector<std::string> found;
  const LayerShape usual = shape_of(model, std::nullopt);
  for (const LayerKey key : all<LayerKey>()) {
    const Count own = kind.shape[key];
    const bool follows = key != LayerKey::heads && model.by_layer[key].empty();
    if (own == usual[key] || follows) continue;
    found.push_back(key >= LayerKey::shares_cache ? std::string(name(key))
                                                  : fmt::format("{} {}", name(key), own));
  }
  return found;
}

}  // namespace

std::string title_of(const Model& model, const BlockKind& kind) {
  if (kind.part == Part::embedding) return "embedding";
  if (kind.part == Part::head) return "head";
  if (kind.sense != BlockKind::Sense::text) {
    const char* layer = kind.mixer == Mixer::window ? "layer (window)" : "layer";
    return fmt::format("{} {}", kind.sense == BlockKind::Sense::vision ? "vision" : "audio",
                       kind.part == Part::stem        ? "stem"
                       : kind.part == Part::projector ? "projector"
                                                      : layer);
  }
  std::vector<std::string> traits = peculiarities(model, kind);
  traits.insert(traits.begin(), fmt::format("{}, {}", name(kind.mixer), name(kind.feed_forward)));
  return fmt::format("{}{}layer ({})", kind.frozen ? "frozen " : "",
                     kind.part == Part::encoder_layer      ? "encoder "
                     : kind.part == Part::prediction_layer ? "prediction "
                                                           : "",
                     join(traits));
}

std::vector<BlockKind> block_sequence(const Model& model, Count frozen_layers,
                                      OptionalParts parts) {
  const bool frozen = frozen_layers > 0;
  std::vector<BlockKind> blocks;
  blocks.reserve(static_cast<std::size_t>(model.depth()) + 2);
  if (parts.vision)
    add_tower(blocks, model.vision, BlockKind::Sense::vision, frozen || parts.frozen_towers);
  if (parts.audio)
    add_tower(blocks, model.audio, BlockKind::Sense::audio, frozen || parts.frozen_towers);
  blocks.push_back({.part = Part::embedding, .frozen = frozen});
  add_layers(blocks, model, frozen_layers);
  if (parts.prediction && model.generates())
    blocks.insert(blocks.end(), static_cast<std::size_t>(model.prediction.layers),
                  prediction_layer(model, blocks));
  blocks.push_back({.part = Part::head});
  return blocks;
}

Model tower_model(const Tower& tower) {
  return {.architecture = Architecture::encoder,
          .layers = tower.layers,
          .hidden = tower.hidden,
          .heads = tower.heads,
          .kv_heads = tower.kv_heads,
          .head_dim = tower.head_dim,
          .ffn = tower.ffn,
          .mlp = tower.mlp,
          .norm = tower.norm,
          .rope = tower.positions == 0 && tower.conformer == 0,
          .bias = tower.bias,
          .window = tower.window};
}

}  // namespace ridgesim
