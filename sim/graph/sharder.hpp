#pragma once

#include <map>

#include "graph/operators.hpp"

namespace ridgesim {

/// The ranks that share one micro-batch's pass through a block.
struct Mesh {
  Count tp = 1;
  Count cp = 1;
  Count ep = 1;
  Count expert_tp = 1;
  bool training = false;
  bool sequence_parallel = false;
  ContextMethod context = ContextMethod::ring;
  double tensor_chunks = 1;  ///< Pieces in which a tensor collective is pipelined with a product.
  bool overlaps_context = false;
  bool overlaps_experts = false;

  auto operator<=>(const Mesh&) const = default;
};

/// What an operator's sharding rule works with. It brings the node's inputs into the splits that
/// the rule asks for, by adding collectives, and gives the outputs one rank's shapes.
class Sharder {
 public:
  Sharder(Graph& graph, const Mesh& mesh) : graph_(graph), mesh_(mesh) {}

  /// Applies a node's rule, and appends it to the graph.
  void run(Node node);
  /// The tensor as blocks hand it on: split by tokens under sequence parallelism, or else whole.
  TensorId between_blocks(TensorId id);
  TensorId whole(TensorId id);
  /// How `between_blocks` would split it.
  [[nodiscard]] Split resting_split(const Tensor& tensor) const;

  Graph& graph() { return graph_; }
  Node& node() { return node_; }
  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  Tensor& input(std::size_t index) { return graph_[node_.inputs[index]]; }
  Tensor& output(std::size_t index = 0) { return graph_[node_.outputs[index]]; }

  /// One rank's share of `length`, which is padded to a multiple of the ranks.
  [[nodiscard]] double share_of(double length) const;
  /// Says what share of the whole operator's FLOPs one rank does.
  void does(double share) { node_.useful = 1 / (share * real(mesh_.tp)); }

  void make_whole(std::size_t index) { node_.inputs[index] = whole(node_.inputs[index]); }
  /// Adds up an input that is a partial sum.
  void finish_sum(std::size_t index);
  /// Makes an input whole for a product whose ranks will each have a term of its gradient.
  void share_among_ranks(std::size_t index);
  /// Each rank takes its part of a whole input.
  void take_part(std::size_t index, Split split);
  /// Cuts the axis of this length, or else the first, of a weight that is still whole.
  void cut_weight(std::size_t index, double length, double share);
  static void cut(Tensor& tensor, Split split);

  /// Appends a collective, ahead of the node.
  Ids exchange(std::string name, const Exchange& exchange, const Ids& inputs,
               const std::vector<Tensor>& outputs);
  /// Has the node write `made`, which a collective then turns into its output. Whatever recomputes
  /// the node's kind repeats the collective too.
  void exchange_output(std::string name, const Exchange& exchange, Tensor made);

 private:
  enum class Goal : std::uint8_t { whole, resting, shared };

  [[nodiscard]] Tensor unsplit(TensorId id) const;
  TensorId convert(TensorId id, Goal goal, const Exchange& how, Split to);

  Graph& graph_;
  const Mesh& mesh_;
  Node node_;
  std::vector<Node> following_;
  std::map<std::pair<TensorId, Goal>, TensorId> converted_;
};

/// Rules that several operators share.
namespace sharding {

/// Every rank does all of it.
void replicate(Sharder& sharder);
/// The output is split as the inputs are, with their axes aligned from the last.
void follow(Sharder& sharder);
/// The same, unless the input is split along one of the node's `axes`.
void follow_other_axes(Sharder& sharder);

}  // namespace sharding

}  // namespace ridgesim
