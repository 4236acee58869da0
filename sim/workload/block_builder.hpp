#pragma once

#include "workload/tape.hpp"

namespace ridgesim {

/// Writes one rank's share of a block onto a tape. The parts of a layer are in mixers.cpp and
/// feed_forward.cpp.
class BlockBuilder {
 public:
  BlockBuilder(const Sharding& sharding, const BlockKind& kind, const Pass& pass);
  Block build();

 private:
  /// A weight matrix: its whole size, and the part on this rank.
  struct Projection {
    std::string_view name;
    double inputs;
    double outputs;
    double local_inputs;
    double local_outputs;
    Cut cut = Cut::none;
    double tokens = 0;         ///< If not those of the pass.
    bool after_vector = true;  ///< A norm or activation makes its input.
    bool shares_input = false;
    bool input_is_rebuilt = false;
  };

  void embedding();
  void head();
  void layer();
  void attention();
  void latent_attention();
  void cross_attention();
  void recurrence();
  void mlp(std::string_view up, std::string_view down, Count width, bool gathers, bool reduces);
  void experts();

  /// Fills in the sequences and types of `shape`, for the pass's prefill and then its decode.
  [[nodiscard]] Attention over(const Sequences& sequences, Attention shape) const;
  void attend(const Attention& shape, double needed_width);
  void project(const Projection& projection);
  void add_linear(Linear linear, Weights& weights, double matrices);
  void norm(std::string_view name, bool adds_residual);
  void vector(std::string_view name, VectorKind kind, double rows, double cols,
              double saved_tensors = 0, bool cheap = false);
  void activation(const VectorOp& op);
  void hold(Weights& weights, double parameters, DType type, bool trained) const;

  /// One tensor rank's part, rounded up.
  [[nodiscard]] double shard(Count whole) const { return real(ceil_div(whole, s_.plan.tp)); }
  [[nodiscard]] double word_width() const {
    return model_.embedding_width > 0 ? real(model_.embedding_width) : hidden_;
  }
  [[nodiscard]] bool parallel() const {
    return model_.parallel_block && kind_.mixer != Mixer::none &&
           kind_.feed_forward == FeedForward::dense;
  }
  /// Fused SwiGLU keeps only its two inputs.
  [[nodiscard]] bool rebuilds_activation() const {
    return model_.mlp == Mlp::swiglu && s_.fusion.activation;
  }
  [[nodiscard]] bool trains_weights() const {
    return s_.training() && !kind_.frozen && s_.job.lora_rank == 0;
  }

  const Sharding& s_;
  const Model& model_;
  BlockKind kind_;
  Pass pass_;
  double tp_;
  double hidden_;
  double tokens_;      ///< That the tensor group works on together.
  double own_tokens_;  ///< That this rank works on between projections.
  Bytes value_;        ///< One activation.
  Tape tape_;
  Block block_;
};

}  // namespace ridgesim
