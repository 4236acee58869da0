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

  [[nodiscard]] Sizes sizes() const {
    return {{1, prefill.tokens() + decode.tokens(), logits, prefill.count, prefill.q_len,
             prefill.kv_len, decode.count, decode.q_len, decode.kv_len, sources, source_len,
             sources * source_len}};
  }
};

/// Whole prompts of one length, each of which gives its first token.
inline Pass prefill_pass(const Model& model, double sequences, double length) {
  if (model.architecture == Architecture::encoder_decoder)
    return {{}, {sequences, 1, 1}, sequences, length, sequences};
  const bool every_token = model.architecture == Architecture::encoder && model.patch_features == 0;
  return {{sequences, length, length}, {}, sequences * (every_token ? length : 1)};
}

/// One micro-batch of training.
inline Pass training_pass(const Model& model, double sequences, double length) {
  const bool classifies = model.patch_features > 0;
  return {
      {sequences, length, length}, {}, sequences * (classifies ? 1 : length), length, sequences};
}

}  // namespace ridgesim
