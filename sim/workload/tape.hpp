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
  bool own_input = true;       ///< No other projection reads the same tensor.
  bool trained = true;
  double imbalance = 0;
  bool input_is_rebuilt =
      false;  ///< The backward kernel of the operator before it writes it again.
};

/// Records a block's forward steps, and derives its backward pass and saved activations from them.
class Tape {
 public:
  Tape(const Sharding& sharding, bool frozen) : s_(sharding), frozen_(frozen) {
    steps_.reserve(32);
  }

  void linear(const Linear& linear) { steps_.emplace_back(linear); }
  /// A kernel without weights. `saved` is what its backward pass needs. If it is `cheap`, selective
  /// recompute runs it again and keeps neither that nor its output.
  void kernel(const Operator& op, Bytes saved = {}, bool cheap = false, double chunks = 1) {
    steps_.emplace_back(Plain{op, saved, cheap, chunks});
  }
  /// A kernel that the backward pass does not mirror.
  void forward_only(const Operator& op) { steps_.emplace_back(Plain{op, {}, false, 1, false}); }
  /// Its backward pass is its transpose: a gather for a scatter, and an exchange for an exchange.
  /// One that runs `beside` another micro-batch's compute holds up only the end of the block.
  void collective(const Operator& op, bool beside = false) {
    steps_.emplace_back(Plain{op, {}, false, 1, true, beside});
  }

  /// `input` is all that full recompute keeps. The embedding and head are never recomputed.
  void finish(Block& block, Bytes input, bool recomputable) const;

 private:
  struct Plain {
    Operator op;
    Bytes saved;
    bool cheap;
    double chunks;  ///< Into which its dependency on the step before is cut.
    bool differentiable = true;
    bool beside = false;
  };
  using Step = std::variant<Linear, Plain>;

  void forward(Chain& chain, const Step& step, bool again) const;
  void forward(Chain& chain, const Linear& linear, bool again) const;
  void backward(Chain& chain, Chain& deferred, const Linear& linear) const;
  static void backward(Chain& chain, const Plain& plain, double chunks);
  static void append(Chain& chain, const Plain& plain, const Operator& op, double chunks);
  void count_memory(Block& block, Recompute recompute) const;

  [[nodiscard]] Operator tensor_collective(CollectiveOp op, const Product& product,
                                           double width) const;
  [[nodiscard]] double tensor_chunks() const;
  void cast(Chain& chain, const Product& product, double width, std::optional<Cause> charge) const;

  const Sharding& s_;
  bool frozen_;
  std::vector<Step> steps_;
};

}  // namespace ridgesim
