#pragma once

#include <cstdint>

#include "base/dtype.hpp"
#include "graph/extent.hpp"

namespace ridgesim {

using TensorId = std::uint32_t;
using Ids = boost::container::small_vector<TensorId, 4>;

enum class Role : std::uint8_t {
  activation,
  input,  ///< An activation that another block, or the user, hands to this one.
  weight,
  gradient,  ///< Of a weight. It lasts from step to step.
  cache,     ///< The rows that this pass adds to the cache of keys and values.
  state,     ///< What one sequence keeps in a recurrent layer.
};

/// How the ranks of a tensor-parallel group hold a tensor.
struct Split {
  enum class Kind : std::uint8_t {
    whole,     ///< Each has all of it.
    tokens,    ///< Each has some of the tokens.
    features,  ///< Each has some of the heads or columns.
    partial,   ///< Each has a term of a sum.
    experts,   ///< Each has the rows that were routed to its experts.
  };
  Kind kind = Kind::whole;
  int axis = 0;
  double share = 1;  ///< Of that axis on one rank, with any padding.

  [[nodiscard]] bool sliced() const { return kind == Kind::tokens || kind == Kind::features; }
};

/// Where a tensor waits between its forward and its backward use.
enum class Home : std::uint8_t { memory, host_if_short };

// NOLINTNEXTLINE(bugprone-exception-escape): moving a small vector into its like never allocates.
struct Tensor {
  Shape shape;  ///< One rank's, once the graph is sharded.
  DType type = DType::bf16;
  Role role = Role::activation;
  /// An imported graph has the shapes of its example, and a pass holds this many examples.
  Extent copies = {};
  Split split = {};
  Home home = Home::memory;
  /// The tensors whose memory it is a view of. It is empty if it has memory of its own.
  Ids storage = {};
  double distinct = 1;  ///< Share of its elements that are not repeats made by broadcasting.
  double resident = 1;  ///< Share of it that is in memory at once, as it passes round a ring.

  bool integral = false;  ///< Indices or a mask, which have no gradient.
  bool needs_gradient = false;
  bool leaves = false;     ///< The next block gets it.
  bool goes_back = false;  ///< A gradient that the block before gets.
  bool returned = false;   ///< The model returns it.
  bool rebuilt = false;    ///< The backward pass makes it again at no cost, so it is not saved.

  // Weights and caches.
  bool expert = false;
  bool sparse = false;     ///< Pruned 2:4.
  bool matrix = false;     ///< A product inside a layer multiplies by it.
  bool lent = false;       ///< It is a matrix that only later blocks multiply by.
  bool borrowed = false;   ///< Another block holds it, as a tied head's or a shared cache is.
  bool windowed = false;   ///< A cache that keeps only the latest tokens.
  double stored_bits = 0;  ///< Of an element with its scales, if that is not what its type has.

  [[nodiscard]] int rank() const { return static_cast<int>(shape.size()); }
  /// A negative axis counts from the end.
  [[nodiscard]] const Extent& axis(int index) const {
    return shape[static_cast<std::size_t>(index < 0 ? index + rank() : index)];
  }
  Extent& axis(int index) {
    return shape[static_cast<std::size_t>(index < 0 ? index + rank() : index)];
  }
  /// The product of the axes from `first` up to, and without, `end`.
  [[nodiscard]] double span(int first, int end, const Sizes& sizes = unit_sizes) const {
    double count = 1;
    for (int index = first; index < end; ++index)
      count *= shape[static_cast<std::size_t>(index)].at(sizes);
    return count;
  }
  /// All but the last `trailing` axes, in all the copies.
  [[nodiscard]] double rows(int trailing, const Sizes& sizes) const {
    return copies.at(sizes) * span(0, rank() - trailing, sizes);
  }
  [[nodiscard]] double elements(const Sizes& sizes = unit_sizes) const { return rows(0, sizes); }
  [[nodiscard]] Bytes bytes(const Sizes& sizes = unit_sizes) const {
    return elements(sizes) * distinct * size_of(type, stored_bits);
  }
  /// Whether it comes and goes within a step.
  [[nodiscard]] bool transient() const { return role <= Role::input; }
};

}  // namespace ridgesim
