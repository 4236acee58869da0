#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/cause.hpp"
#include "base/operation.hpp"
#include "graph/tensor.hpp"

namespace ridgesim {

struct OperatorKind;

/// The three parts of a block's work on a micro-batch. Weight gradients are a part of their own
/// only under a schedule that holds them back.
enum class TaskKind : std::uint8_t { forward, backward, weights };
constexpr auto names_of(TaskKind) { return words("forward", "backward", "weights"); }

/// Which of an operator's kernels a node is.
enum class Form : std::uint8_t { forward, input_gradient, weight_gradient };

/// The kinds of operator that `plan.recompute_operators` can name at once.
enum class Tag : std::uint8_t { none, norm, activation, attention, routing };
constexpr auto names_of(Tag) { return words("none", "norm", "activation", "attention", "routing"); }

/// The groups of ranks within which a block's own collectives run.
enum class MeshAxis : std::uint8_t { tensor, context, expert, expert_tensor };
constexpr auto names_of(MeshAxis) { return words("tensor", "context", "expert", "expert_tensor"); }

/// What the fusion rules see of a vector operator.
enum class Motif : std::uint8_t {
  alone,  ///< It never shares a kernel.
  sum,
  product,
  activation,
  cast,
  narrowing,  ///< A cast to the 8 or 4 bits that a product reads.
  pointwise,
  norm,
  rope,
  reduction,
  permutation,
  accumulation,  ///< Adds a micro-batch's weight gradient to the step's.
};
constexpr auto names_of(Motif) {
  return words("alone", "sum", "product", "activation", "cast", "narrowing", "pointwise", "norm",
               "rope", "reduction", "permutation", "accumulation");
}

using Axes = boost::container::small_vector<int, 4>;

/// What a vector operator does for each element of the tensor that it runs `over`. Its traffic is
/// that of its inputs and outputs.
struct VectorWork {
  VectorKind kind = VectorKind::add;
  Motif motif = Motif::alone;
  TensorId over = 0;
  double instructions = 0;
  double exponentials = 0;
  double reductions = 0;   ///< Across a row.
  int row_axes = 0;        ///< Trailing axes that make a row; 0 if it has no rows of its own.
  double widening = 1;     ///< Its rows are this many times as long as those of `over`.
  double row_pieces = 1;   ///< Each row is really this many shorter ones.
  double extra_reads = 0;  ///< Passes over memory that its tensors do not show.
  double extra_writes = 0;
  bool cold = false;  ///< Its inputs were not just written.
};

/// Which keys a query may see.
struct Mask {
  bool causal = false;
  double window = 0;
  bool chunked = false;  ///< The window is a fixed chunk, and does not slide.
  double ring = 1;       ///< Ranks that share each sequence's queries so as to even out the mask.
  /// A query also sees the earlier entries of a cache that pools so many tokens in each; 0 if not.
  double pool = 0;
  double picked = 0;  ///< It sees only so many of those entries, of its own choice; 0 for all.
};

struct ExpertRouting {
  double experts = 1;
  double top_k = 1;
  bool balanced = false;
  double skew = 1;    ///< The busiest rank's load over the mean.
  double ranks = 1;   ///< Over which the experts are spread.
  double spread = 0;  ///< These two are the job's. Sharding makes the first that of the slots.
  Count redundant = 0;
  double excess = 0;  ///< Of the busiest rank's popularity, once sharded.
};

/// A change in how the ranks hold a tensor, and the change that its gradient then needs. A change
/// that each rank can make alone has no collective.
struct Exchange {
  MeshAxis axis = MeshAxis::tensor;
  std::optional<CollectiveOp> op = std::nullopt;
  std::optional<CollectiveOp> gradient = std::nullopt;
  double chunks = 1;  ///< Pieces in which it is pipelined with the product beside it.
  double gradient_chunks = 1;
  double copies = 1;
  double window = 0;      ///< A rank needs only this many of the others' tokens; 0 for all.
  bool repeated = false;  ///< Its result is not saved, so the backward pass runs it again.
  bool beside = false;  ///< It runs beside another micro-batch, and holds up only the block's end.
  /// Which side has its rows in the order of a rank's experts, and not of the ranks that they
  /// travel between.
  enum class Sorted : std::uint8_t { neither, input, output };
  Sorted by_expert = Sorted::neither;
};

/// An operator's settings. Each kind reads a few of them.
struct Keys {
  DType dtype = DType::bf16;  ///< What a product or attention computes in.
  Pointwise function = Pointwise::add;
  Axes axes = {};
  double groups = 1;
  double window = 1;   ///< Pooling: the values that make one output.
  int contracted = 1;  ///< Linear: trailing axes of the input that it sums over.
  bool transposed = false;
  bool replicated = false;      ///< Tensor ranks do not cut its outputs.
  bool accumulates = false;     ///< A product adds into its output.
  bool values_in_keys = false;  ///< Latent attention.
  bool training = false;        ///< Dropout drops, and batch norm takes statistics.
  bool keeps_inputs = false;
  bool twin = false;  ///< It shares a kernel with the like operator before it.
  Mask mask = {};
  ExpertRouting routing = {};
  Exchange exchange = {};
  VectorWork work = {};
  std::size_t given = 0;  ///< Its place in the graph's list of given kernels.
};

/// The origin of a node that derives from no forward operator.
constexpr std::uint32_t no_origin = UINT32_MAX;

struct Node {
  const OperatorKind* op = nullptr;
  std::string name;
  Ids inputs;
  Ids outputs;
  Keys keys = {};
  Tag tag = Tag::none;

  TaskKind task = TaskKind::forward;
  Form form = Form::forward;
  /// A gradient's kernel takes its sizes from the forward operator's tensors, which are these.
  Ids operands = {};
  Ids results = {};
  Ids after = {};             ///< Tensors that it waits for and does not read.
  std::uint32_t origin = 0;   ///< The forward operator that it derives from.
  bool again = false;         ///< It repeats a forward operator for the backward pass.
  bool counts_loads = false;  ///< It finds how many tokens each expert gets.
  bool silent = false;        ///< Another node's kernel does its work.

  /// The rung that takes all of its time, if one does.
  std::optional<Cause> charge = std::nullopt;
  double useful = 1;     ///< Share of its FLOPs that are not padding or another rank's copy.
  double imbalance = 0;  ///< Share of its time for which the mean rank only waits for the busiest.
};

}  // namespace ridgesim
