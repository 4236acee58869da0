#pragma once

#include <array>
#include <cstdint>

#include "machine/tier.hpp"

namespace ridgesim {

/// Every chip runs the same program, so links that play the same part carry the same load, and one
/// stands for them all. On a torus a chip's links are those of the first, second and third axes. In
/// a full mesh, they are those to its neighbours and those to the ranks further away.
enum class LinkPart : std::uint8_t { port, second, third, trunk };
constexpr auto names_of(LinkPart) { return words("port", "second", "third", "trunk"); }

constexpr std::size_t link_count = most_tiers * enum_names<LinkPart>.size();

constexpr std::size_t link_index(std::size_t tier, LinkPart part) {
  return tier * enum_names<LinkPart>.size() + static_cast<std::size_t>(part);
}

/// For how long the busiest link of each part carries data at its full rate.
using LinkTime = std::array<Seconds, link_count>;

}  // namespace ridgesim
