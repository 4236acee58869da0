#include "machine/tier.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"

namespace ridgesim {
namespace {

void declare(const Fields& f, Link& link) {
  f.value("kind", link.kind, "A link preset, such as nvlink4, which fills in the rest");
  f.number("count", link.count, 0.001, 4096, "Links on each chip");
  f.quantity("bandwidth", link.bandwidth, 0, 1e9, "GB/s",
             "Of one link, one way; 0 continues the links of the tier inside");
  f.quantity("latency", link.latency, 0, 60, "us",
             "Of one hop, from a chip's send to its peer's use")
      .calibrated();
  f.quantity("setup", link.setup, 0, 80, "us", "To start a library collective over these links")
      .calibrated();
  f.quantity("chunk_overhead", link.chunk_overhead, 0, 300, "us",
             "To hand over one chunk of a pipelined transfer")
      .calibrated();
  f.number("efficiency", link.efficiency, 0.4, 1, "Payload over line rate in a long transfer")
      .calibrated();
  f.quantity("power", link.power, 0, 1e4, "W",
             "Drawn outside the chip for each 25 GB/s of links, by adapters, optics and switches");
  f.quantity("energy", link.energy, 0, 100, "pJ/bit",
             "Taken inside the chip, to send a bit and to receive one");
  f.number(
      "area_factor", link.area_factor, 0.01, 20,
      "First tier: area of its interfaces over the process's serdes_mm2; less for a short reach");
  f.number("adapter_usd", link.adapter_usd, 0, 1e6, "Price of a chip's adapter, for each 25 GB/s");
  f.number("switch_usd", link.switch_usd, 0, 1e6,
           "Price of a switch's port, for each 25 GB/s (default assumed)");
  f.number("cable_usd", link.cable_usd, 0, 1e6,
           "Price of one end of a cable with its optics, for each 25 GB/s (default assumed)");
  f.value("host_bus", link.host_bus, "Peers are reached through the host's bus, as over PCIe");
  f.number("pair_loss", link.pair_loss, 0, 0.5,
           "Share of the rate lost by a ring of two, which opens fewer channels")
      .calibrated();
  f.number("reduction_efficiency", link.reduction_efficiency, 0, 1,
           "Payload over line rate when the switch reduces; 0 if it cannot")
      .calibrated();
}

std::string key_of(const Tier& tier, std::string_view key) {
  return fmt::format("network.{}.{}", tier.name, key);
}

void check_shape(const Tier& tier, Count chips) {
  const std::vector<Count>& shape = shape_of(tier);
  if (shape.empty()) return;
  if (std::ssize(shape) != axis_count(tier.topology)) {
    throw InputError(key_of(tier, "shape"),
                     fmt::format("has {} axes and a {} has {}; mend it or leave it out",
                                 shape.size(), name(tier.topology), axis_count(tier.topology)));
  }
  double held = 1;
  for (const Count length : shape) held *= real(length);
  if (held != real(chips)) {
    throw InputError(
        key_of(tier, "shape"),
        fmt::format("{} holds {}, and the slice has {}; make them equal or leave it out",
                    tier.shape.text(), held, chips));
  }
}

}  // namespace

void declare(const Fields& f, Tier& tier) {
  f.choice("topology", tier.topology, "How the tier joins the domains inside it");
  f.number("size", tier.size, 0, 1e8, "Chips in one domain; 0 for no bound");
  declare(f / "link", tier.link);
  f.number("nics_per_node", tier.nics_per_node, 0, 4096,
           "Links shared by one domain of the tier inside, in place of link.count");
  f.number("oversubscription", tier.oversubscription, 1, 1e4,
           "Bandwidth into the domains inside over the bandwidth between them");
  f.value("rails", tier.rails, "fat-tree: like-numbered chips of each node share a leaf switch");
  f.value("shape", tier.shape,
          "Torus: the slice, such as 4x4x8; by default the most compact that holds the chips");
  f.value("wraparound", tier.wraparound,
          "Ring or torus: an axis that spans the whole domain closes into a ring");
  f.number("optical_cube", tier.optical_cube, 0, 64,
           "Torus: optical switches close every axis of a slice made of whole cubes of this side; "
           "0 for none");
  f.number("degraded_link", tier.degraded_link, 0.001, 1,
           "Share of its rate at which the first chip's link in this tier runs");
}

void check(const Network& network, Count chips) {
  if (network.empty() && chips > 1) {
    throw InputError("chips",
                     "the machine has no network; describe one under 'network', or set chips to 1");
  }
  if (network.size() > most_tiers) {
    throw InputError("network", fmt::format("has {} tiers; merge them into {} or fewer",
                                            network.size(), most_tiers));
  }
  Count inner = 1;
  for (const Tier& tier : network) {
    if (&tier == &network.front() && !tier.link.bandwidth.positive()) {
      throw InputError(key_of(tier, "link.bandwidth"),
                       "the first tier needs links; give link.kind or link.bandwidth");
    }
    if (tier.size == 0 && &tier != &network.back()) {
      throw InputError(key_of(tier, "size"),
                       "only the outermost tier may be unbounded; give its size in chips");
    }
    if (tier.size != 0 && tier.size < inner) {
      throw InputError(key_of(tier, "size"),
                       fmt::format("{} is less than the {} of the tier inside; sizes count chips, "
                                   "so raise it to {} or more",
                                   tier.size, inner, inner));
    }
    check_shape(tier, ceil_div(tier.size == 0 ? chips : std::min(chips, tier.size), inner));
    inner = tier.size;
  }
  if (inner != 0 && chips > inner) {
    throw InputError("chips", fmt::format("{} is more than the {} that the network joins; raise {}",
                                          pretty_count(chips), pretty_count(inner),
                                          key_of(network.back(), "size")));
  }
}

const Link& link_of(const Network& network, std::size_t tier) {
  while (tier > 0 && !network[tier].link.bandwidth.positive()) --tier;
  return network[tier].link;
}

BytesPerSecond chip_bandwidth(const Network& network, std::size_t tier) {
  const Tier& own = network[tier];
  if (tier > 0 && own.nics_per_node > 0) {
    return link_of(network, tier).bandwidth * real(own.nics_per_node) /
           real(network[tier - 1].size);
  }
  if (tier > 0 && !own.link.bandwidth.positive()) return chip_bandwidth(network, tier - 1);
  return own.link.bandwidth * own.link.count;
}

double utilisation(const Network& network, std::size_t tier, Bytes traffic, Seconds time) {
  return traffic * network[tier].oversubscription / (chip_bandwidth(network, tier) * time);
}

Count axis_count(Topology topology) {
  constexpr EnumMap<Topology, Count> axes{{0, 0, 1, 2, 3, 0}};
  return axes[topology];
}

std::vector<Count> parse_shape(const std::string& text) {
  std::vector<Count> shape;
  for (const std::string& piece : split(text, "xX")) {
    Count length = 0;
    const auto [end, error] = std::from_chars(piece.data(), piece.data() + piece.size(), length);
    if (error != std::errc{} || *end != '\0' || length < 1 || length > 1'000'000) {
      throw InputError("", fmt::format("'{}' is not a shape; write it like 4x4x8", text));
    }
    shape.push_back(length);
  }
  return shape;
}

const std::vector<Count>& shape_of(const Tier& tier) {
  try {
    return tier.shape.value();
  } catch (const InputError& error) {
    throw InputError(key_of(tier, "shape"), error.what());
  }
}

}  // namespace ridgesim
