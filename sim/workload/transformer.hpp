#pragma once

#include <initializer_list>

#include "graph/operators.hpp"
#include "workload/front_end.hpp"

namespace ridgesim {

/// Writes one block of the model that `model` describes. The parts of a layer are in mixers.cpp and
/// feed_forward.cpp. Activations are [tokens, ...].
class TransformerBlock {
 public:
  TransformerBlock(const Model& model, const GraphOptions& options, const BlockKind& kind);

  Graph build();

 private:
  /// The keys of a projection that most leave alone.
  struct Projection {
    int contracted = 1;
    bool replicated = false;
    bool ends_branch = false;  ///< Tensor ranks cut it by rows, so its outputs are not split.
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
    Symbol count;
    Symbol queries;
    Symbol keys;
  };

  void embedding();
  void head();
  void layer();

  TensorId mixer(TensorId x);
  TensorId attention(TensorId x);
  TensorId latent_attention(TensorId x);
  TensorId cross_attention(TensorId x);
  TensorId recurrence(TensorId x);
  TensorId attend(const Attending& sequences, const std::array<Heads, 3>& qkv, const Keys& keys);
  /// Joins what `attend` gave for each sort of sequence.
  TensorId by_token(const Ids& attended, double heads, double width);
  TensorId write_cache(const Ids& inputs, double heads, double width);
  [[nodiscard]] std::vector<Attending> sequences() const;
  [[nodiscard]] Keys attention_keys() const;

  TensorId feed_forward(TensorId x);
  TensorId mlp(TensorId x, const char* up, const char* down, double width);
  TensorId experts(TensorId x);
  Ids expert_products(const char* name, TensorId rows, std::size_t count, double outputs,
                      Keys keys);
  /// The activation of one tensor, or of the first of two times the second.
  TensorId activate(const char* name, const Ids& inputs);

  /// Projections of one input, each to its own shape of columns.
  Ids project(const char* name, TensorId x, std::initializer_list<Shape> columns,
              Projection how = {1, false, false});
  TensorId linear(const char* name, const Ids& inputs, const Shape& columns, DType type,
                  Projection how);
  TensorId norm(const char* name, TensorId x, double gains = 0);
  TensorId pointwise(const char* name, Pointwise function, const Ids& inputs, Tag tag = Tag::none);
  TensorId add_to_stream(TensorId stream, TensorId branch);

  TensorId input(Symbol tokens);
  /// A weight that is trained, unless the block is frozen or only adapters are.
  TensorId weight(const Shape& shape, DType type);
  TensorId matrix(const Shape& shape, DType type);
  TensorId adapter(const Shape& shape);
  [[nodiscard]] Tensor activation(const Shape& shape) const { return {shape, wide_}; }
  [[nodiscard]] bool adapts() const { return options_.lora_rank > 0 && !kind_.frozen; }
  [[nodiscard]] double word_width() const {
    return model_.embedding_width > 0 ? real(model_.embedding_width) : hidden_;
  }

  const Model& model_;
  const GraphOptions& options_;
  BlockKind kind_;
  DType wide_;
  double hidden_;
  Extent tokens_;
  Graph graph_;
};

}  // namespace ridgesim
