#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workload/model.hpp"

namespace ridgesim {

/// One layer's value of each key that may differ by layer.
using LayerShape = EnumMap<LayerKey, Count>;

/// A part of the model that is timed once, however often it occurs.
struct BlockKind {
  enum class Part : std::uint8_t {
    embedding,
    layer,
    encoder_layer,
    prediction_layer,
    head,
    stem,
    tower_layer,
    projector,
  };
  enum class Sense : std::uint8_t { text, vision, audio };

  Part part = Part::layer;
  Mixer mixer = Mixer::none;
  FeedForward feed_forward = FeedForward::none;
  bool frozen = false;
  Sense sense = Sense::text;
  LayerShape shape = {};
  Count stored_like = 0;  ///< The first layer whose matrices have the same formats.

  bool operator==(const BlockKind&) const = default;
};

/// The parts of a model that a job may do without.
struct OptionalParts {
  bool vision = false;
  bool audio = false;
  bool prediction = false;
  bool frozen_towers = false;
};

/// Such as "layer (attention, experts)", with whatever sets it apart from the model's usual layer.
std::string title_of(const Model& model, const BlockKind& kind);

/// The towers, the embedding, each layer, the prediction layers and the head, in order. The lowest
/// `frozen_layers`, and all before them, are not trained.
std::vector<BlockKind> block_sequence(const Model& model, Count frozen_layers = 0,
                                      OptionalParts parts = {});

/// A tower's layers, as an encoder of their own.
Model tower_model(const Tower& tower);

}  // namespace ridgesim
