#pragma once

#include "workload/custom_graph.hpp"
#include "workload/footprint.hpp"
#include "workload/graph.hpp"
#include "workload/job.hpp"

namespace ridgesim {

/// A user's graph as one chip runs it once.
struct CustomBlock {
  OperatorGraph graph;  ///< Its names point into the CustomGraph.
  Footprint memory;     ///< For all its repeats.
};

/// With `chips` 0, a collective that names no ranks is taken to have two.
CustomBlock build_custom_block(const CustomGraph& graph, const Precision& precision, Count chips);

}  // namespace ridgesim
