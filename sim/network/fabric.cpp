#include "network/fabric.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

std::size_t offset(std::size_t first, Count index) {
  return first + static_cast<std::size_t>(index);
}

bool is_mesh(const Level& level) { return level.description->topology == Topology::full_mesh; }
bool is_direct(const Level& level) { return is_mesh(level) || !level.axes.empty(); }

}  // namespace

// A group that does not fill its last domain is rounded up, as it is in the closed form.
Fabric::Fabric(const Levels& levels, Count ranks, double first_rank_speed)
    : levels_(levels),
      ranks_(std::max(ranks, levels.back().ranks())),
      first_rank_speed_(first_rank_speed) {
  Vertex next = 0;
  for (const Level& level : levels_) {
    Vertices own;
    own.ports = next;
    own.gateways = offset(own.ports, ranks_);
    own.switches = offset(own.gateways, ranks_ / level.inner_ranks);
    next = offset(own.switches, ranks_ / level.ranks());
    vertices_.push_back(own);
  }
  graph_ = Graph(next);
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    is_direct(levels_[level]) ? build_direct(level) : build_switched(level);
  }
}

void Fabric::connect(Vertex from, Vertex to, BytesPerSecond capacity, std::size_t part) {
  // Both directions round a ring of two lead to the same neighbour.
  if (const auto [edge, found] = boost::edge(from, to, graph_); found) {
    capacities_[graph_[edge].index] += capacity;
    return;
  }
  boost::add_edge(from, to, Wire{capacities_.size()}, graph_);
  capacities_.push_back(capacity);
  parts_.push_back(part);
}

double Fabric::health(std::size_t level, Count rank) const {
  return rank == 0 ? levels_[level].description->degraded_link * first_rank_speed_ : 1;
}

// Each link is a pair of edges, up and then down, so that the way down needs no search.
void Fabric::build_switched(std::size_t index) {
  const Level& level = levels_[index];
  const Vertices& own = vertices_[index];
  const auto join = [&](Vertex below, Vertex above, BytesPerSecond capacity, std::size_t part) {
    for (const auto& [from, to] : {std::pair(below, above), std::pair(above, below)}) {
      boost::add_edge(from, to, Wire{capacities_.size()}, graph_);
      capacities_.push_back(capacity);
      parts_.push_back(part);
    }
  };
  // A trunk that is not thinned carries no more than the ports below it.
  const bool thinned = level.description->oversubscription > 1 || !level.own_links;
  const std::size_t trunk = thinned ? link_index(level.tier, LinkPart::trunk) : level.port_link;
  for (Count domain = 0; domain < ranks_ / level.inner_ranks; ++domain) {
    const double trunk_health = level.own_links ? 1 : health(index, domain);
    join(offset(own.gateways, domain), offset(own.switches, domain / level.members),
         level.trunk() * real(level.inner_ranks) * trunk_health, trunk);
  }
  if (!level.own_links && !is_direct(levels_[index - 1])) return;
  for (Count rank = 0; rank < ranks_; ++rank) {
    join(offset(own.ports, rank), offset(own.gateways, rank / level.inner_ranks),
         level.port * health(index, rank), level.port_link);
  }
}

void Fabric::build_direct(std::size_t index) {
  const Level& level = levels_[index];
  const Vertex ports = vertices_[index].ports;
  const double thinning = level.description->oversubscription;
  for (Count rank = 0; rank < ranks_; ++rank) {
    double share = health(index, rank);
    const auto wire_to = [&](Count other, BytesPerSecond capacity, std::size_t part) {
      connect(offset(ports, rank), offset(ports, other), capacity * share / thinning, part);
      share = rank == 0 ? first_rank_speed_ : 1;  // Only its first link is degraded.
    };
    for (Count shift = 1; is_mesh(level) && shift < level.members; ++shift) {
      wire_to(peer(index, rank, shift), level.port / real(level.members - 1), level.port_link);
    }
    for (std::size_t axis = 0; axis < level.axes.size(); ++axis) {
      for (const Count direction : {1, -1}) {
        if (const Count other = step(index, axis, rank, direction); other >= 0)
          wire_to(other, level.axes[axis].link, link_index(level.tier, level.axes[axis].part));
      }
    }
  }
}

Count Fabric::peer(std::size_t index, Count rank, Count shift) const {
  const Level& level = levels_[index];
  return rank / level.ranks() * level.ranks() + (rank + shift * level.inner_ranks) % level.ranks();
}

Count Fabric::step(std::size_t index, std::size_t axis, Count rank, Count direction) const {
  const Level& level = levels_[index];
  Count stride = level.inner_ranks;
  for (std::size_t inner = 0; inner < axis; ++inner) stride *= level.axes[inner].length;
  const Count length = level.axes[axis].length;
  const Count position = rank / stride % length;
  const Count next = position + direction;
  if (!level.axes[axis].wraps && (next < 0 || next >= length)) return -1;
  return rank + ((next + length) % length - position) * stride;
}

Flow Fabric::flow_along(const std::vector<Vertex>& path, Bytes size) const {
  Flow flow{{}, size};
  for (std::size_t hop = 1; hop < path.size(); ++hop) {
    flow.uses.push_back({graph_[boost::edge(path[hop - 1], path[hop], graph_).first].index});
  }
  return flow;
}

Flow Fabric::route(std::size_t index, Count from, Count to, Bytes size) const {
  if (is_mesh(levels_[index])) {
    return flow_along({offset(vertices_[index].ports, from), offset(vertices_[index].ports, to)},
                      size);
  }
  Flow flow{{}, size};
  const auto cross = [&](Vertex source_side, Vertex destination_side) {
    const auto way_up = [&](Vertex vertex) {
      return graph_[*boost::out_edges(vertex, graph_).first].index;
    };
    flow.uses.push_back({way_up(source_side)});
    flow.uses.push_back({way_up(destination_side) + 1});
  };
  for (std::size_t level = index;; --level) {
    const Count inner = levels_[level].inner_ranks;
    cross(offset(vertices_[level].gateways, from / inner),
          offset(vertices_[level].gateways, to / inner));
    if (levels_[level].own_links || is_direct(levels_[level - 1])) {
      cross(offset(vertices_[level].ports, from), offset(vertices_[level].ports, to));
      return flow;
    }
  }
}

void Fabric::add_torus_flows(std::size_t index, Count rank, Pattern pattern, Bytes size,
                             std::vector<Flow>& flows) const {
  const Level& level = levels_[index];
  const Vertex ports = vertices_[index].ports;
  for (std::size_t axis = 0; axis < level.axes.size(); ++axis) {
    const TorusAxis& line = level.axes[axis];
    // Rings divide the data among the axes. An exchange takes all of it along each axis in turn.
    const bool exchange = pattern == Pattern::all_peers;
    const Bytes piece =
        exchange ? size * real(level.members) / real(level.members - 1) / real(line.length)
                 : size * (line.link / level.port);
    const Count reach = exchange ? static_cast<Count>(line.diameter()) : 1;
    for (const Count direction : {1, -1}) {
      std::vector<Vertex> path{offset(ports, rank)};
      Count at = rank;
      for (Count distance = 1; distance <= reach && (at = step(index, axis, at, direction)) >= 0;
           ++distance) {
        path.push_back(offset(ports, at));
        const bool opposite = exchange && line.wraps && 2 * distance == line.length;
        flows.push_back(flow_along(path, opposite ? piece / 2 : piece));
      }
    }
  }
}

void Fabric::add_flows(std::size_t index, const Move& move, std::vector<Flow>& flows) const {
  const Level& level = levels_[index];
  const Bytes size = move.size / move.efficiency;
  if (!size.positive()) return;
  if (move.pattern == Pattern::one_pair) {
    const Vertex ports = vertices_[index].ports;
    flows.push_back(level.axes.empty()
                        ? route(index, 0, level.inner_ranks, size)
                        : flow_along({ports, offset(ports, level.inner_ranks)}, size));
    return;
  }
  // Behind a switch, a few evenly spaced peers load the links as all of them would.
  constexpr Count most_peers = 8;
  const Count others = level.members - 1;
  const Count peers = is_mesh(level)
                          ? others
                          : (move.pattern == Pattern::all_peers ? std::min(others, most_peers) : 1);
  for (Count rank = 0; rank < ranks_; ++rank) {
    if (!level.axes.empty()) {
      add_torus_flows(index, rank, move.pattern, size, flows);
      continue;
    }
    for (Count i = 0; i < peers; ++i) {
      flows.push_back(
          route(index, rank, peer(index, rank, 1 + i * others / peers), size / real(peers)));
    }
  }
}

}  // namespace ridgesim
