#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "workload/block.hpp"

namespace ridgesim {

/// How tensor parallelism cuts a projection.
enum class Cut : std::uint8_t {
  none,     ///< It needs no communication of its own.
  columns,  ///< Each rank makes some of the outputs from all of the inputs.
  rows,     ///< Each rank makes partial sums of all the outputs.
};

/// A product with weights.
struct Linear {
  std::string_view name;
  Product product;  ///< This rank's.
  Flops needed;
  Cut cut = Cut::none;
  bool cast_is_fused = false;  ///< The operator before it can write a narrow type.
  bool saves_input = true;     ///< Unless another projection already saves the same tensor.
  bool trained = true;
  double imbalance = 0;
  double chunks = 1;  ///< Into which its dependency on a collective before it is cut.
};

/// Records a block's forward steps, and derives its backward pass and saved activations from them.
class Tape {
 public:
  Tape(const Sharding& sharding, bool frozen) : s_(sharding), frozen_(frozen) { steps_.reserve(32); }

  void linear(const Linear& linear) { steps_.emplace_back(linear); }
  /// A kernel without weights. `saved` is what its backward pass needs. If it is `cheap`, selective
  /// recompute runs it again and keeps neither that nor its output.
  void kernel(const Operator& op, Bytes saved = {}, bool cheap = false, double chunks = 1) {
    steps_.emplace_back(Plain{op, saved, cheap, chunks, true});
  }
  /// A kernel that the backward pass does not mirror.
  void forward_only(const Operator& op) { steps_.emplace_back(Plain{op, {}, false, 1, false}); }
  /// Its backward pass is its transpose: a gather for a scatter, and an exchange for an exchange.
  void collective(const Operator& op, double chunks = 1) { kernel(op, {}, false, chunks); }

  /// `input` is all that full recompute keeps. The embedding and head are never recomputed.
  void finish(Block& block, Bytes input, bool recomputable) const;

 private:
  struct Plain {
    Operator op;
    Bytes saved;
    bool cheap;
    double chunks;  ///< Into which its dependency on the step before is cut.
    bool differentiable;
  };
  using Step = std::variant<Linear, Plain>;

  void forward(Chain& chain, const Step& step, bool again) const;
  void forward(Chain& chain, const Linear& linear, bool again) const;
  void backward(Chain& chain, Chain& deferred, const Linear& linear, double chunks) const;
  static void backward(Chain& chain, const Plain& plain, double chunks);
  void count_memory(Block& block, Recompute recompute) const;

  [[nodiscard]] Operator tensor_collective(CollectiveOp op, const Product& product, double width) const;
  [[nodiscard]] double tensor_chunks() const;
  void cast(Chain& chain, const Product& product, double width, std::optional<Cause> charge) const;

  const Sharding& s_;
  bool frozen_;
  std::vector<Step> steps_;
};

}  // namespace ridgesim
