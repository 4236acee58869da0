#include "workload/transformer.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

const Tower* tower_of(const Model& model, BlockKind::Sense sense) {
  if (sense == BlockKind::Sense::vision) return &model.vision;
  return sense == BlockKind::Sense::audio ? &model.audio : nullptr;
}

Extent tokens_in(const BlockKind& kind, const Encoded& encoded) {
  if (kind.sense != BlockKind::Sense::text)
    return {Symbol::media, encoded.pieces * encoded.positions};
  if (kind.part == BlockKind::Part::head) return Symbol::logits;
  return kind.part == BlockKind::Part::encoder_layer ? Symbol::source_tokens : Symbol::tokens;
}

}  // namespace

TransformerBlock::TransformerBlock(const Model& model, const GraphOptions& options,
                                   const BlockKind& kind)
    : whole_(model),
      tower_(tower_of(model, kind.sense)),
      encoder_(tower_ != nullptr ? std::optional(tower_model(*tower_)) : std::nullopt),
      model_(encoder_ ? *encoder_ : model),
      options_(options),
      kind_(kind),
      encoded_(kind.sense == BlockKind::Sense::vision ? options.images : options.audio),
      wide_(options.precision.activations),
      hidden_(real(model_.hidden)),
      tokens_(tokens_in(kind, encoded_)) {}

Graph TransformerBlock::build() {
  graph_.title = title_of(model_, kind_);
  switch (kind_.part) {
    case BlockKind::Part::embedding: embedding(); break;
    case BlockKind::Part::head: head(); break;
    case BlockKind::Part::stem:
    case BlockKind::Part::projector: tower_end(); break;
    default: layer();
  }
  return std::move(graph_);
}

// Prediction layers come last before the head, where a draft looks for its layer. In inference they
// are no part of the model's own pass.
ModelGraph transformer_graph(const Model& model, const GraphOptions& options) {
  const OptionalParts parts{.vision = options.images.pieces > 0,
                            .audio = options.audio.pieces > 0,
                            .prediction = options.training || options.drafts,
                            .frozen_towers = options.lora_rank > 0};
  ModelGraph graph;
  std::vector<BlockKind> kinds;
  for (const BlockKind& block : block_sequence(model, options.frozen_layers, parts)) {
    const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, block) - kinds.begin());
    if (kind == kinds.size()) {
      kinds.push_back(block);
      graph.blocks.push_back(TransformerBlock(model, options, block).build());
    }
    if (block.part == BlockKind::Part::prediction_layer && !options.training) continue;
    if (block.sense != BlockKind::Sense::text) ++graph.leading;
    if (graph.sequence.empty() || graph.sequence.back().kind != kind)
      graph.sequence.push_back({kind, 0});
    ++graph.sequence.back().count;
  }
  return graph;
}

}  // namespace ridgesim
