#pragma once

#include <boost/graph/adjacency_list.hpp>

#include "engine/max_min.hpp"
#include "network/algorithm.hpp"

namespace ridgesim {

/// The graph of one group's chips, switches and one-way links. A link that other groups use too
/// has this group's share of its capacity.
class Fabric {
 public:
  /// Rank 0 is the one with any degraded link, and `first_rank_speed` scales all of its links.
  Fabric(const Levels& levels, Count ranks, double first_rank_speed);

  /// Appends the flows by which every rank makes its move at a level. Sizes are bytes on the wire.
  void add_flows(std::size_t level, const Move& move, std::vector<Flow>& flows) const;

  [[nodiscard]] const std::vector<BytesPerSecond>& capacities() const { return capacities_; }
  /// The part that each link plays, as `link_index` gives it.
  [[nodiscard]] const std::vector<std::size_t>& parts() const { return parts_; }

 private:
  struct Wire {
    std::size_t index = 0;
  };
  using Graph =
      boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Wire>;
  using Vertex = Graph::vertex_descriptor;

  /// Where a level's vertices start. Each rank has a port of its own on each level.
  struct Vertices {
    Vertex ports = 0;
    Vertex gateways = 0;  ///< One for each domain inside.
    Vertex switches = 0;  ///< One for each domain of the level.
  };

  void build_switched(std::size_t level);
  void build_direct(std::size_t level);
  void connect(Vertex from, Vertex to, BytesPerSecond capacity, std::size_t part);
  [[nodiscard]] double health(std::size_t level, Count rank) const;

  [[nodiscard]] Count peer(std::size_t level, Count rank, Count shift) const;
  /// The next rank along a torus axis, or -1 past an open end.
  [[nodiscard]] Count step(std::size_t level, std::size_t axis, Count rank, Count direction) const;
  [[nodiscard]] Flow flow_along(const std::vector<Vertex>& path, Bytes size) const;
  [[nodiscard]] Flow route(std::size_t level, Count from, Count to, Bytes size) const;
  void add_torus_flows(std::size_t level, Count rank, Pattern pattern, Bytes size,
                       std::vector<Flow>& flows) const;

  Levels levels_;
  Count ranks_;
  double first_rank_speed_;
  Graph graph_;
  std::vector<Vertices> vertices_;
  std::vector<BytesPerSecond> capacities_;
  std::vector<std::size_t> parts_;
};

}  // namespace ridgesim
