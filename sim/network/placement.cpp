#include "network/placement.hpp"

#include <algorithm>
#include <numeric>

namespace ridgesim {
namespace {

Count ranks_within(const Group& group, Count chips) {
  const auto along = [chips](Group::Axis axis) {
    const Count fit = std::clamp<Count>(chips / axis.stride, 1, axis.count);
    return ceil_div(axis.count, ceil_div(axis.count, fit));
  };
  return along(group.inner) * along(group.outer);
}

/// The most even way to write `count` as a product of `axes` lengths.
std::vector<Count> most_compact(Count count, Count axes) {
  std::vector<Count> shape;
  for (; axes > 1; --axes) {
    auto length = static_cast<Count>(std::pow(real(count), 1 / real(axes)) + 1e-9);
    while (count % length != 0) --length;
    shape.push_back(length);
    count /= length;
  }
  shape.push_back(count);
  return shape;
}

void lay_on_torus(Level& level, Count nodes, Count full_nodes, Count stride) {
  const Tier& tier = *level.description;
  const std::vector<Count> shape = slice_shape(tier, nodes);
  const double axes = real(axis_count(tier.topology));
  const bool whole_cubes =
      tier.optical_cube > 0 && std::all_of(shape.begin(), shape.end(), [&](Count length) {
        return length % tier.optical_cube == 0;
      });
  const double full_side = std::floor(std::pow(real(full_nodes), 1 / axes) + 1e-9);
  const BytesPerSecond link = level.port / (2 * axes);

  // Inner groups take the first axes, and this one the next.
  Count left = level.members;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const Count side = shape[axis];
    const Count interleaved = std::gcd(stride, side);
    const Count length = std::gcd(left, side / interleaved);
    stride /= interleaved;
    left /= length;
    if (length == 1) continue;
    const bool closed = whole_cubes || (tier.wraparound && real(side) >= full_side);
    level.axes.push_back({length, closed && length * interleaved == side, link / real(interleaved),
                          static_cast<LinkPart>(axis)});
  }
  if (left > 1) level.axes = {{level.members, false, link}};  // It fits no grid, so it snakes.
  level.port = {};
  for (const TorusAxis& axis : level.axes) level.port += axis.bandwidth();
}

}  // namespace

std::vector<Count> slice_shape(const Tier& tier, Count nodes) {
  if (!tier.shape.empty()) return shape_of(tier);
  const Count axes = axis_count(tier.topology);
  const Count cube = std::llround(std::pow(real(tier.optical_cube), real(axes)));
  if (cube == 0 || nodes % cube != 0) return most_compact(nodes, axes);
  std::vector<Count> shape = most_compact(nodes / cube, axes);
  for (Count& length : shape) length *= tier.optical_cube;
  return shape;
}

Levels levels_of(const Machine& machine, const Group& group) {
  Levels levels;
  Count inner_ranks = 1;
  Count inner_chips = 1;
  for (std::size_t index = 0; index < machine.network.size() && inner_ranks < group.ranks();
       ++index) {
    const Tier& tier = machine.network[index];
    const Count chips = tier.size == 0 ? machine.chips : std::min(tier.size, machine.chips);
    const Count ranks = chips == machine.chips ? group.ranks() : ranks_within(group, chips);
    Level level;
    level.tier = index;
    level.description = &tier;
    level.link = &link_of(machine.network, index);
    level.own_links = levels.empty() || level.link != levels.back().link;
    std::size_t owner = index;
    while (level.link != &machine.network[owner].link) --owner;
    const bool far_peers = tier.topology == Topology::full_mesh && group.inner.stride > inner_chips;
    level.port_link = link_index(owner, far_peers ? LinkPart::second : LinkPart::port);
    level.inner_ranks = inner_ranks;
    level.members = ceil_div(ranks, inner_ranks);
    level.port = chip_bandwidth(machine.network, index);
    // Off the rails, or beyond the first tier of switches, a hop crosses three switches, not one.
    constexpr double across_leaves = 1.3;
    const bool spine =
        tier.topology == Topology::fat_tree && (!tier.rails || level.link != &tier.link);
    level.hop = level.link->latency * (spine ? across_leaves : 1);
    const Count full_nodes = ceil_div(tier.size == 0 ? chips : tier.size, inner_chips);
    if (level.members > 1) {
      if (tier.topology == Topology::full_mesh) {
        level.port *= real(level.members - 1) / real(std::max(full_nodes, level.members) - 1);
      } else if (axis_count(tier.topology) > 0) {
        lay_on_torus(level, ceil_div(chips, inner_chips), full_nodes,
                     std::max<Count>(1, group.inner.stride / inner_chips));
      }
      levels.push_back(level);
      inner_ranks = level.ranks();
    }
    inner_chips = chips;
  }
  return levels;
}

}  // namespace ridgesim
