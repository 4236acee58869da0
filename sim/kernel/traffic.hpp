#pragma once

#include <algorithm>

#include "kernel/mapping.hpp"
#include "machine/chip.hpp"

namespace ridgesim {

/// Bytes that a whole kernel moves through the memory system.
struct Traffic {
  Bytes core_loads;
  Bytes dram_reads;
  Bytes dram_writes;
  Seconds cache_time;  ///< Of the busiest level.
  Joules cache_energy;
  Seconds latency;        ///< Of the mean load.
  Seconds first_latency;  ///< Of a first load, which no other core has brought into cache.

  [[nodiscard]] Bytes dram() const { return dram_reads + dram_writes; }
};

Traffic traffic_of(const Chip& chip, const Mapping& mapping);

/// The share of a warm operand that a cache still holds when the kernel starts.
double retained_share(const Cache& cache, Bytes working_set);

/// Rows to a band: as many as the last cache can keep while the columns stream by, and at least
/// enough to make a wave square.
double choose_band(const Chip& chip, const Mapping& mapping);

/// The size of a kernel's inputs and outputs.
inline Bytes operand_bytes(const Mapping& mapping) {
  return mapping.row.unique + mapping.column.unique +
         mapping.tiles() * (mapping.entry + mapping.exit);
}

}  // namespace ridgesim
