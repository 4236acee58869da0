#pragma once

#include <boost/container/static_vector.hpp>

#include "base/operation.hpp"
#include "machine/machine.hpp"
#include "network/links.hpp"

namespace ridgesim {

/// The part of one torus axis that a group lies along.
struct TorusAxis {
  Count length = 1;
  bool wraps = false;
  BytesPerSecond link;  ///< One way, after sharing with the groups interleaved on the axis.
  LinkPart part = LinkPart::port;

  /// A closed ring is used in both directions at once.
  [[nodiscard]] BytesPerSecond bandwidth() const { return link * (wraps ? 2 : 1); }
  [[nodiscard]] double diameter() const { return wraps ? real(length / 2) : real(length - 1); }
};

/// A tier that a group really spans.
struct Level {
  std::size_t tier = 0;
  const Tier* description = nullptr;
  const Link* link = nullptr;
  bool own_links = true;  ///< Otherwise its traffic leaves the chip by the level inside.
  Count inner_ranks = 1;  ///< The group's ranks in one domain of the tier inside.
  Count members = 1;      ///< Such domains that this level joins.
  BytesPerSecond port;    ///< What one rank can send to the group's other members.
  Seconds hop;
  std::size_t port_link = 0;  ///< The links by which its traffic leaves a chip, off a torus.
  boost::container::static_vector<TorusAxis, 3> axes;

  [[nodiscard]] Count ranks() const { return inner_ranks * members; }
  /// One rank's share of the links between the domains.
  [[nodiscard]] BytesPerSecond trunk() const { return port / description->oversubscription; }
};

using Levels = boost::container::static_vector<Level, most_tiers>;

/// The tiers that a group spans, from the inside out. Groups are placed so as not to straddle a
/// boundary that they could fit within, and spread evenly over the domains that they need.
Levels levels_of(const Machine& machine, const Group& group);

/// The lengths of the slice of a ring or torus that holds `nodes`.
std::vector<Count> slice_shape(const Tier& tier, Count nodes);

}  // namespace ridgesim
