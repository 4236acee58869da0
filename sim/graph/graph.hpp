#pragma once

#include <string>
#include <variant>
#include <vector>

#include "graph/node.hpp"

namespace ridgesim {

/// A kernel or a collective, with the FLOPs of it that the model needs.
struct Work {
  std::variant<Kernel, Collective> what;
  Flops needed = {};    ///< No padding, copies or masked pairs.
  Flops unmasked = {};  ///< The same with attention counted as if unmasked.
  double imbalance =
      0;  ///< Share of it by which this rank's luck in routing is worse than the mean.
};

/// One block of a model: its tensors, and its operators in the order in which they are issued.
struct Graph {
  std::string title;
  bool layer = false;     ///< It is neither the model's start nor its end.
  bool glued = false;     ///< It is a transformer's layer, so it pays the stack's `fusion.glue`.
  bool first = false;     ///< Its inputs are the model's.
  bool verbatim = false;  ///< It is one chip's work as written, which no pass may change.
  std::vector<Tensor> tensors;
  std::vector<Node> nodes;
  std::vector<Work> given;

  Tensor& operator[](TensorId id) { return tensors[id]; }
  const Tensor& operator[](TensorId id) const { return tensors[id]; }

  /// These two invalidate references to tensors and nodes.
  TensorId add(Tensor tensor);
  Node& append(const OperatorKind& op, std::string name, Ids inputs, Ids outputs);
  /// Appends an operator with one new output.
  TensorId apply(const OperatorKind& op, std::string name, Ids inputs, Tensor output,
                 const Keys& keys = {}, Tag tag = Tag::none);
  /// Appends a kernel or a collective that is given as it is.
  Node& give(std::string name, const Work& work);

  /// For a pass that appends them again as it goes.
  std::vector<Node> take_nodes();

  /// A new activation with another tensor's shape, type and split.
  [[nodiscard]] Tensor like(TensorId id) const;
  [[nodiscard]] Tensor like(TensorId id, DType type) const;
  /// The tensors whose memory `id` occupies.
  [[nodiscard]] Ids storage_of(TensorId id) const {
    return tensors[id].storage.empty() ? Ids{id} : tensors[id].storage;
  }
};

/// So many blocks of one kind in a row.
struct BlockRun {
  std::size_t kind = 0;
  Count count = 0;
  bool operator==(const BlockRun&) const = default;
};

/// A whole model, with each distinct block held once.
struct ModelGraph {
  std::vector<Graph> blocks;
  std::vector<BlockRun> sequence;
  Count leading = 1;  ///< Blocks before the first of the model's own layers.
};

struct Weights {
  double parameters = 0;
  double trainable = 0;
  Bytes size;
  double in_matrices = 0;  ///< Of the trainable ones, those in the layers' products.

  void add(const Weights& other, double times = 1) {
    parameters += other.parameters * times;
    trainable += other.trainable * times;
    size += other.size * times;
    in_matrices += other.in_matrices * times;
  }
};

/// What a block keeps from one pass to the next.
struct Holdings {
  Weights dense;
  Weights experts;
  Weights borrowed;
  Bytes cache_per_token;     ///< Kept for every token.
  Bytes windowed_per_token;  ///< Kept only for the tokens in the model's window.
  Bytes state;               ///< Of one sequence.
};

/// `extra` is the storage of each 4-bit weight beyond its type's, unless it has its own size.
Holdings holdings_of(const Graph& graph, Bytes extra = {});

/// The forward FLOPs that a block needs: in all, or in operators of one kind.
Flops flops_of(const Graph& graph, const Sizes& sizes, const OperatorKind* only = nullptr);

}  // namespace ridgesim
