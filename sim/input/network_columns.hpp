#pragma once

#include <string>

#include "input/entry.hpp"

namespace ridgesim {

/// A network as measurement files give it. What is empty or 0 stays as in the machine's own.
struct NetworkColumns {
  std::string fabric;  ///< The node's kind, then after `+` the network's.
  std::string node_size;
  std::string nics_per_node;
  std::string nic_gbps;
  bool spans_nodes = false;
  Location where;
};

/// Changes an expanded machine's network to match.
void reshape_network(Entries& machine, const NetworkColumns& columns);

}  // namespace ridgesim
