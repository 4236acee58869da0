#include "network/collective.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "network/fabric.hpp"

namespace ridgesim {
namespace {

/// The time for which a move keeps its level's links busy, leaving aside their oversubscription.
Seconds port_time(const Level& level, const Move& move) {
  const Bytes wire = move.size / move.efficiency;
  if (move.pattern == Pattern::one_pair) {
    if (!level.axes.empty()) return wire / level.axes.front().link;
    if (level.description->topology == Topology::full_mesh)
      return wire / level.port * real(level.members - 1);
  }
  if (move.pattern != Pattern::all_peers || level.axes.empty()) return wire / level.port;
  // On a torus an exchange is limited by the middle link of its worst axis.
  Seconds worst;
  for (const TorusAxis& axis : level.axes) {
    const double crossing = real(axis.length * axis.length / 4) / real(axis.length);
    worst = std::max(worst, wire * crossing / axis.bandwidth());
  }
  return worst * real(level.members) / real(level.members - 1);
}

/// The share of a level's senders that cross its trunk at once.
double senders(const Level& level, const Move& move) {
  return move.pattern == Pattern::one_pair && level.axes.empty() ? 1 / real(level.inner_ranks) : 1;
}

LinkTime link_time(const Levels& levels, const Strategy& strategy) {
  LinkTime links{};
  for (std::size_t index = 0; index < levels.size(); ++index) {
    const Level& level = levels[index];
    const Move& move = strategy.moves[index];
    const Tier& tier = *level.description;
    const Seconds port = port_time(level, move) / tier.degraded_link;
    for (const TorusAxis& axis : level.axes) {
      links[link_index(level.tier, axis.part)] += port * tier.oversubscription;
      if (move.pattern == Pattern::one_pair) break;
    }
    if (!level.axes.empty()) continue;
    links[level.port_link] += port;
    if (tier.oversubscription > 1)
      links[link_index(level.tier, LinkPart::trunk)] +=
          port * tier.oversubscription * senders(level, move);
  }
  return links;
}

struct Bottleneck {
  Seconds time;
  std::size_t tier = 0;
};

Bottleneck closed_form(const Levels& levels, const Strategy& strategy) {
  Bottleneck worst;
  Seconds in_turn;
  Seconds passing;  // Traffic of outer levels that leaves the chip by this level's links.
  for (std::size_t index = levels.size(); index-- > 0;) {
    const Level& level = levels[index];
    const Move& move = strategy.moves[index];
    const Seconds port = port_time(level, move) + (strategy.pipelined ? passing : Seconds{});
    const Tier& tier = *level.description;
    const Seconds time =
        port * std::max(1.0, tier.oversubscription * senders(level, move)) / tier.degraded_link;
    if (time > worst.time) worst = {time, level.tier};
    in_turn += time;
    passing = level.own_links ? Seconds{} : port;
  }
  return {strategy.pipelined ? worst.time : in_turn, worst.tier};
}

struct Routed {
  Seconds time;
  double busiest_link = 0;
  LinkTime links{};
};

Routed route_flows(const Machine& machine, const Levels& levels, const Strategy& strategy,
                   Count ranks) {
  constexpr Count most_ranks = 1 << 20;
  constexpr Count longest_direct = 512;
  const auto too_long = [](const Level& level) {
    return (level.description->topology == Topology::full_mesh && level.members > longest_direct) ||
           std::any_of(level.axes.begin(), level.axes.end(),
                       [](const TorusAxis& axis) { return axis.length > longest_direct; });
  };
  if (ranks > most_ranks || std::any_of(levels.begin(), levels.end(), too_long)) {
    throw InputError("--fidelity", "a collective has too many flows for `detailed`; use `fast`");
  }
  const Fabric fabric(levels, ranks, machine.reliability.slow_chip);
  Routed routed;
  std::vector<Flow> flows;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    fabric.add_flows(level, strategy.moves[level], flows);
    if (strategy.pipelined && level + 1 < levels.size()) continue;
    const Transfer transfer = run_flows(fabric.capacities(), std::exchange(flows, {}));
    routed.time += transfer.time;
    LinkTime busiest{};
    for (std::size_t link = 0; link < transfer.carried.size() && transfer.time.positive(); ++link) {
      const Seconds busy = transfer.carried[link] / fabric.capacities()[link];
      routed.busiest_link = std::max(routed.busiest_link, busy / transfer.time);
      busiest[fabric.parts()[link]] = std::max(busiest[fabric.parts()[link]], busy);
    }
    for (std::size_t part = 0; part < link_count; ++part) routed.links[part] += busiest[part];
  }
  return routed;
}

double bus_factor(const Collective& collective) {
  const double others = 1 - 1 / real(collective.group.ranks());
  if (collective.op == CollectiveOp::all_reduce) return 2 * others;
  return collective.op == CollectiveOp::broadcast || collective.op == CollectiveOp::send_recv
             ? 1
             : others;
}

}  // namespace

CollectiveTime time_collective(const Machine& machine, const Collective& collective,
                               Fidelity fidelity) {
  const Levels levels = levels_of(machine, collective.group);
  if (levels.empty() || !collective.size.positive()) return {};

  const std::vector<Strategy> offered =
      strategies(machine.software.collectives, collective, levels);
  CollectiveTime result;
  result.time = Seconds{HUGE_VAL};
  const Strategy* best = &offered.front();
  for (const Strategy& strategy : offered) {
    const Bottleneck transfer = closed_form(levels, strategy);
    if (strategy.time(transfer.time) >= result.time) continue;
    best = &strategy;
    result.time = strategy.time(transfer.time);
    result.limiting_tier = transfer.tier;
  }
  if (fidelity == Fidelity::detailed) {
    const Routed routed = route_flows(machine, levels, *best, collective.group.ranks());
    result.time = best->time(routed.time);
    result.busiest_link = routed.busiest_link;
    result.links = routed.links;
  } else {
    result.links = link_time(levels, *best);
  }
  result.latency = best->latency;
  result.algorithm = name(best->algorithm);
  if (best->protocol) result.protocol = name(*best->protocol);
  result.bus_bandwidth = collective.size * bus_factor(collective) / result.time;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    result.traffic[levels[index].tier] = best->moves[index].size;
  }
  return result;
}

}  // namespace ridgesim
