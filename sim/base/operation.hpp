#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "base/dtype.hpp"
#include "base/vector_kind.hpp"

/// The work that a graph asks of a chip or a network. Workloads make these, and the kernel and
/// network models time them. Sizes are doubles because a shard or a mean need not be whole.
namespace ridgesim {

/// `batch` products C[m,n] = A[m,k] B[k,n].
struct Product {
  double m = 1;
  double n = 1;
  double k = 1;
  double batch = 1;
  DType dtype = DType::bf16;         ///< What A is stored in and the product computes in.
  DType weight_dtype = DType::bf16;  ///< What B is stored in.
  DType output_dtype = DType::bf16;
  bool grouped = false;      ///< The batch is a layer's experts.
  bool uneven = false;       ///< `m` is the mean over groups that differ.
  bool sparse = false;       ///< B is 2:4 sparse.
  bool accumulate = false;   ///< C is read and added to.
  bool warm_input = false;   ///< A was just written, so may be in cache.
  double weight_copies = 0;  ///< B is one of this many buffers used in turn; 0 means cold.
  double input_overlap = 1;  ///< The rows of A are windows, which hold each value so many times.
  bool precise = false;      ///< Its sum must keep fp32's precision, as a gradient's must.
  double pieces = 1;         ///< It runs as so many launches, each on some of the rows.
  double weight_bits = 0;    ///< Of a value of B with its scales, if that is not what its type has.

  bool operator==(const Product&) const = default;
};

/// Fused attention of the last `q_len` positions of each sequence over its `kv_len`. With a `v_dim`
/// of 0 it only scores the keys, as an indexer does.
struct Attention {
  double batch = 1;
  double q_len = 1;
  double kv_len = 1;
  double heads = 1;
  double kv_heads = 1;
  double qk_dim = 128;
  double v_dim = 128;
  double window = 0;
  DType dtype = DType::bf16;
  DType kv_dtype = DType::bf16;
  bool causal = true;
  bool backward = false;
  bool values_in_keys = false;  ///< Latent attention: the values are a prefix of the keys.
  bool warm = false;            ///< The keys and values may be in cache.
  bool gathered = false;        ///< Each query has its own `window` of keys, from anywhere.

  bool operator==(const Attention&) const = default;
};

/// What a vector kernel does for each element of its [rows, cols] tensor.
struct VectorRecipe {
  double reads = 0;
  double writes = 0;
  double instructions = 0;
  double exponentials = 0;
  double reductions = 0;  ///< Across the row.

  bool operator==(const VectorRecipe&) const = default;
};

/// An operator on a [rows, cols] tensor.
struct VectorOp {
  VectorKind kind = VectorKind::add;
  double rows = 1;
  double cols = 1;
  DType dtype = DType::bf16;
  DType output_dtype = DType::bf16;
  bool backward = false;
  bool warm = true;
  std::optional<VectorRecipe> recipe = std::nullopt;  ///< If it is not the usual one of its kind.

  bool operator==(const VectorOp&) const = default;
};

using Kernel = std::variant<Product, Attention, VectorOp>;

/// Query-key pairs that one head of one sequence must score.
double attended_pairs(const Attention& attention);
/// The FLOPs of products that the result needs: no padding, masked pairs or recomputation.
Flops product_flops(const Kernel& kernel);

/// A kernel with the name that it has in a layer.
struct NamedKernel {
  std::string_view name;
  Kernel kernel;
};

enum class CollectiveOp : std::uint8_t {
  all_reduce,
  all_gather,
  reduce_scatter,
  all_to_all,
  broadcast,
  send_recv,
};
constexpr auto names_of(CollectiveOp) {
  return words("all_reduce", "all_gather", "reduce_scatter", "all_to_all", "broadcast",
               "send_recv");
}

/// The chips that take part: a grid of ranks, `inner` varying fastest. Every other group of the
/// same form is taken to be running the same collective at the same time.
struct Group {
  struct Axis {
    Count count = 1;
    Count stride = 1;
    bool operator==(const Axis&) const = default;
  };
  Axis inner;
  Axis outer = {};

  [[nodiscard]] Count ranks() const { return inner.count * outer.count; }
  bool operator==(const Group&) const = default;
};

struct Collective {
  CollectiveOp op = CollectiveOp::all_reduce;
  Bytes size;  ///< The whole buffer, as nccl-tests counts it.
  Group group;
  double copies = 1;  ///< all_to_all: each piece of data is in the buffer this many times.

  bool operator==(const Collective&) const = default;
};

}  // namespace ridgesim
