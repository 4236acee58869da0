#pragma once

#include "input/entry.hpp"
#include "workload/custom_graph.hpp"

namespace ridgesim {

/// Whether an entry is a graph's list of operators or of blocks, or is about a part of one.
bool is_graph_part(const Entry& entry);

/// The operators and blocks that the entries describe. There may be very many, so they are read
/// through one part's field table and not a table of them all. Throws InputError.
CustomGraph read_graph_parts(const Entries& entries);

}  // namespace ridgesim
