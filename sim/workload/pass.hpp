#pragma once

#include "graph/extent.hpp"
#include "workload/model.hpp"

namespace ridgesim {

/// `count` sequences that each add `q_len` tokens and then have `kv_len`.
struct Sequences {
  double count = 0;
  double q_len = 1;
  double kv_len = 1;

  [[nodiscard]] double tokens() const { return count * q_len; }
};

/// What one replica runs through the model at once.
struct Pass {
  Sequences prefill;  ///< And every training pass.
  Sequences decode;
  double logits = 0;      ///< Tokens that go through the head.
  double source_len = 0;  ///< Encoder-decoder: the length of each sequence's input.
  double sources = 0;     ///< Encoder-decoder: inputs that are encoded in this pass.
  double media = 0;       ///< Requests whose images and audio are encoded in this pass.
  /// The mean tokens of the replicas that share its experts, over its own.
  double routed_share = 1;

  [[nodiscard]] Sizes sizes() const {
    const double tokens = prefill.tokens() + decode.tokens();
    return {{1, tokens, logits, prefill.count, prefill.q_len, prefill.kv_len, decode.count,
             decode.q_len, decode.kv_len, sources, source_len, sources * source_len, media,
             tokens * routed_share}};
  }
};

/// Whether the head sees every token of a prompt, and not one row for the whole of it.
inline bool labels_tokens(const Model& model) {
  return model.head == Head::token_labels ||
         (model.architecture == Architecture::encoder && model.head == Head::words &&
          model.patch_features == 0);
}

/// Whole prompts of one length, each of which gives its first token.
inline Pass prefill_pass(const Model& model, double sequences, double length) {
  if (model.architecture == Architecture::encoder_decoder)
    return {{}, {sequences, 1, 1}, sequences, length, sequences, sequences};
  return {.prefill = {sequences, length, length},
          .logits = sequences * (labels_tokens(model) ? length : 1),
          .media = sequences};
}

/// One micro-batch of training.
inline Pass training_pass(const Model& model, double sequences, double length) {
  const bool every_token = labels_tokens(model) || (model.generates() && model.patch_features == 0);
  return {.prefill = {sequences, length, length},
          .logits = sequences * (every_token ? length : 1),
          .source_len = model.speech.bands > 0 ? real(model.speech.positions) : length,
          .sources = sequences,
          .media = sequences};
}

}  // namespace ridgesim
