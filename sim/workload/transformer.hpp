#pragma once

#include <initializer_list>

#include "graph/operators.hpp"
#include "workload/blocks.hpp"
#include "workload/front_end.hpp"

namespace ridgesim {

/// Writes one block of the model that `model` describes. Each group of the methods below is in a
/// file of workload/transformer. Activations are [tokens, ...].
class TransformerBlock {
 public:
  TransformerBlock(const Model& model, const GraphOptions& options, const BlockKind& kind);

  Graph build();
  /// The parameters of each matrix that `build` has made.
  [[nodiscard]] const EnumMap<Matrix, double>& matrices() const { return matrices_; }

 private:
  /// The keys of a projection that most leave alone.
  struct Projection {
    int contracted = 1;
    bool replicated = false;
    bool ends_branch = false;  ///< Tensor ranks cut it by rows, so its outputs are not split.
  };
  /// The outputs of one matrix.
  // NOLINTNEXTLINE(bugprone-exception-escape): moving a small vector into its like never allocates.
  struct Columns {
    Matrix matrix;
    Shape shape;
  };
  /// What attention reads: views of these tensors, whose second axis is their heads.
  struct Heads {
    TensorId tensor;
    double count;
    double width;
    DType type;
  };
  /// Sequences of one sort in a pass, and the keys that they attend to.
  struct Attending {
    Extent count;
    Extent queries;
    Extent keys;
  };

  // ends.cpp
  void embedding();
  void speech_stem();
  void layer_embedding(TensorId words, TensorId x);
  void head();
  void predict(TensorId x, TensorId table, double outputs);
  TensorId join_next_token(TensorId stream);

  // layer.cpp
  void layer();
  TensorId branches(TensorId stream);
  template <class Branch>
  TensorId add_branch(TensorId stream, const Branch& branch);
  TensorId add_to_stream(TensorId stream, TensorId branch);
  TensorId low_rank_residual(TensorId x);
  TensorId add_layer_input(TensorId stream);
  TensorId spread_streams(TensorId x);
  TensorId gather_streams(TensorId streams);
  TensorId mix(const char* name, const Ids& inputs, const Shape& shape, double terms);

  // attention.cpp
  TensorId mixer(TensorId x);
  TensorId attention(TensorId x);
  TensorId cross_attention(TensorId x);
  TensorId attend(const Attending& sequences, const std::array<Heads, 3>& qkv, const Keys& keys);
  /// Attends for each sort of sequence, and joins the results.
  TensorId attend_all(const std::array<Heads, 3>& qkv, const Keys& keys);
  TensorId by_token(const Ids& attended, double heads, double width);
  /// The projection of the gate on attention's output, and its use. Both lists may be empty.
  [[nodiscard]] std::vector<Columns> gate_columns(double width) const;
  TensorId gated(TensorId mixed, const Ids& gate);
  TensorId attention_out(const char* name, TensorId mixed);
  TensorId write_cache(const Ids& inputs, double heads, double width);
  TensorId earlier_cache(double heads, double width);
  [[nodiscard]] std::vector<Attending> sequences() const;
  [[nodiscard]] Keys attention_keys() const;
  [[nodiscard]] bool caches() const;
  [[nodiscard]] DType cache_type() const { return caches() ? options_.precision.kv : wide_; }

  // latent_attention.cpp
  TensorId latent_attention(TensorId x);
  TensorId latents(TensorId x);
  TensorId compressed_attention(TensorId x);

  // indexer.cpp
  void pick_keys(TensorId x, TensorId query_input);
  TensorId index_keys(TensorId x, double pool);
  TensorId compress(const char* name, TensorId x, double width, double ratio, bool overlaps);

  // recurrence.cpp
  TensorId recurrence(TensorId x);
  Ids convolve(const Ids& inputs, double taps);

  // feed_forward.cpp
  TensorId feed_forward(TensorId x);
  TensorId mlp(TensorId x, Matrix up, Matrix down, double width);
  TensorId experts(TensorId x);
  Ids expert_products(Matrix which, TensorId rows, std::size_t count, double outputs, Keys keys);
  /// The activation of one tensor, or of the first of two times the second.
  TensorId activate(const char* name, const Ids& inputs);

  // towers.cpp
  void tower_end();
  TensorId conformer_parts(TensorId stream);
  TensorId tower_products(const char* name, TensorId x, const std::vector<TowerProduct>& products);

  // weights.cpp
  /// Projections of one input, each to its own shape of columns.
  Ids project(std::string_view name, TensorId x, const std::vector<Columns>& columns,
              Projection how = {1, false, false});
  /// One projection, of which every tensor rank makes all.
  TensorId project_whole(std::string_view name, TensorId x, Matrix which, const Shape& columns);
  TensorId linear(std::string_view name, const Ids& inputs, const Shape& columns, DType type,
                  Projection how);
  TensorId norm(const char* name, TensorId x, double gains = 0);
  TensorId pointwise(const char* name, Pointwise function, const Ids& inputs, Tag tag = Tag::none);
  TensorId rotate(TensorId x);
  /// A view of some of a tensor. `axes` names the axis that each of its own comes from.
  TensorId part(TensorId whole, const Shape& shape, const Axes& axes);
  TensorId input(const Shape& shape);
  /// A weight that is trained, unless the block is frozen or only adapters are.
  TensorId weight(const Shape& shape, DType type);
  /// One in the format that the job and the checkpoint give it.
  TensorId stored(const Shape& shape, Matrix which);
  TensorId matrix(const Shape& shape, Matrix which);
  TensorId adapter(const Shape& shape);
  [[nodiscard]] MatrixTypes types(Matrix which) const;
  [[nodiscard]] bool has_bias(Matrix which) const;

  [[nodiscard]] double own(LayerKey key) const { return real(kind_.shape[key]); }
  [[nodiscard]] bool has(LayerKey key) const { return kind_.shape[key] > 0; }
  [[nodiscard]] Tensor activation(const Shape& shape) const { return {shape, wide_}; }
  [[nodiscard]] bool adapts() const { return options_.lora_rank > 0 && !kind_.frozen; }
  [[nodiscard]] double streams() const { return real(model_.streams.count); }
  [[nodiscard]] Shape all_streams() const { return {tokens_, streams() * hidden_}; }
  [[nodiscard]] double word_width() const {
    return model_.embedding_width > 0 ? real(model_.embedding_width) : hidden_;
  }

  const Model& whole_;
  const Tower* tower_;  ///< Null outside the towers.
  std::optional<Model> encoder_;
  const Model& model_;  ///< The whole model, or a tower's layers.
  const GraphOptions& options_;
  BlockKind kind_;
  Encoded encoded_;
  DType wide_;
  double hidden_;
  Extent tokens_;
  Graph graph_;
  EnumMap<Matrix, double> matrices_;
};

}  // namespace ridgesim
