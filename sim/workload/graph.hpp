#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "base/cause.hpp"
#include "base/operation.hpp"

namespace ridgesim {

struct Operator {
  std::string_view name;  ///< A literal, or text that outlives the graph.
  std::variant<Kernel, Collective> work;
  /// The rung that takes all of its time: a kind of parallelism, recompute or the optimizer.
  std::optional<Cause> charge = std::nullopt;
  /// This rank's share of the FLOPs that the model needs: no padding, copies or masked pairs.
  Flops needed = {};
  /// The same with attention counted as if unmasked, as the PaLM paper does.
  Flops unmasked = {};
  /// Share of its time for which the mean rank only waits for the busiest.
  double imbalance = 0;
  std::string_view suffix = {};  ///< Tells a projection's two backward products apart.
};

/// A dependency cut into `chunks` lets its consumer start once the first chunk is ready.
struct Dependency {
  double chunks = 1;
};

/// One rank's operators. Edges point from an operator to those that it waits for, which always have
/// lower numbers, so the vertices are in topological order. Kernels issue in that order on the
/// compute stream, and collectives on the network stream.
using OperatorGraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, Operator, Dependency>;

/// Appends operators to a graph, each after the one before unless told otherwise.
class Chain {
 public:
  using Node = std::optional<OperatorGraph::vertex_descriptor>;

  explicit Chain(OperatorGraph& graph) : graph_(&graph) { graph.m_vertices.reserve(usual_size); }

  /// Adds an operator that waits for the tail, and makes it the tail. A collective among one rank
  /// is left out.
  void then(const Operator& op, double chunks = 1) {
    if (const Node node = branch(op, chunks)) tail_ = node;
  }
  /// Adds an operator that waits for the tail and that nothing waits for until it is joined.
  Node branch(const Operator& op, double chunks = 1) {
    const auto* collective = std::get_if<Collective>(&op.work);
    if (collective != nullptr && collective->group.ranks() == 1) return std::nullopt;
    const auto node = boost::add_vertex(op, *graph_);
    if (tail_)
      boost::add_edge(node, *tail_,
                      Dependency{is_collective(node) || is_collective(*tail_) ? chunks : 1},
                      *graph_);
    if (joined_) boost::add_edge(node, *joined_, *graph_);
    joined_.reset();
    return node;
  }
  /// Adds an operator that waits for nothing in this graph.
  void detached(const Operator& op) {
    const Node tail = std::exchange(tail_, std::nullopt);
    const Node joined = std::exchange(joined_, std::nullopt);
    branch(op);
    tail_ = tail;
    joined_ = joined;
  }
  /// Makes the next operator wait for a branch as well.
  void join(Node node) {
    if (node) joined_ = node;
  }

 private:
  static constexpr std::size_t usual_size = 32;

  [[nodiscard]] bool is_collective(OperatorGraph::vertex_descriptor node) const {
    return std::holds_alternative<Collective>((*graph_)[node].work);
  }

  OperatorGraph* graph_;
  Node tail_;
  Node joined_;
};

}  // namespace ridgesim
