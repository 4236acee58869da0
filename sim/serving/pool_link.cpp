#include "serving/pool_link.hpp"

namespace ridgesim {

PoolLink::PoolLink(Simulator& simulator, PoolRole other, Count span)
    : machine_(simulator.machine()), apart_(ceil_div(span, 2)) {
  machine_.chips = span;
  const Simulator& far = simulator.of_pool(other);
  if (&far == &simulator) return;
  const Network& network = machine_.network;
  apart_ = network.size() > 1 ? network[network.size() - 2].size : 1;
  machine_.chips = 2 * apart_;
  const Network& theirs = far.machine().network;
  far_port_ =
      chip_bandwidth(theirs, theirs.size() - 1) * link_of(theirs, theirs.size() - 1).efficiency;
}

CollectiveTime PoolLink::send(Bytes size) const {
  if (!size.positive()) return {};
  CollectiveTime timed = time_collective(machine_, {CollectiveOp::send_recv, size, {{2, apart_}}});
  timed.time = std::max(timed.time, timed.latency + size / far_port_);
  return timed;
}

}  // namespace ridgesim
