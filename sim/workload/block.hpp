#pragma once

#include <vector>

#include "base/stack_features.hpp"
#include "workload/graph.hpp"
#include "workload/layout.hpp"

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
};

/// Everything but the pass that shapes a rank's graph.
struct Sharding {
  const Model& model;
  const Job& job;
  const Plan& plan;
  Precision precision;
  Groups groups;
  Fusion fusion;
  Overlap overlap;
  DType gradient_dtype = DType::fp32;
  Bytes extra_weight_size = {};  ///< For each 4-bit weight.

  [[nodiscard]] bool training() const { return job.kind == JobKind::train; }
  [[nodiscard]] bool dropout() const { return training() && job.dropout.value_or(false); }
};

/// Weights that one rank holds, before any ZeRO sharding.
struct Weights {
  double parameters = 0;
  double trainable = 0;
  Bytes size;
};

/// One rank's part of a layer, the embedding or the head, for one pass.
struct Block {
  OperatorGraph forward;
  OperatorGraph backward;
  OperatorGraph weight_gradients;  ///< Split from `backward` by the zero-bubble schedule.
  Weights dense;
  Weights experts;
  Bytes saved;    ///< From the forward pass until the backward one.
  Bytes working;  ///< Live only while the block runs.
};

Block build_block(const Sharding& sharding, const BlockKind& kind, const Pass& pass);

/// The distinct blocks of a model, and where they stand in the pipeline.
struct BlockLayout {
  struct Run {
    std::size_t kind = 0;
    Count count = 0;
  };
  std::vector<BlockKind> kinds;
  std::vector<std::vector<Run>> chunks;
  std::vector<double> counts;  ///< Of each kind, in the whole model.
};

BlockLayout layout_blocks(const Model& model, const Job& job, const Plan& plan);
std::vector<Block> build_blocks(const Sharding& sharding, const BlockLayout& layout,
                                const Pass& pass);

}  // namespace ridgesim
