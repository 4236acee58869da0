#pragma once

#include <cstdint>
#include <string>

#include "base/field.hpp"

namespace ridgesim {

struct Cache {
  std::string name;
  Bytes capacity;
  BytesPerCycle bandwidth;
  Seconds latency{150e-9};
  Count slices = 1;
  double retention = 0.6;
  JoulesPerByte energy{2e-12 * 8};
};

/// Where a memory sits: beside the dies on an interposer, on the board or further, or on a die.
enum class Mounting : std::uint8_t { interposer, board, bonded };
constexpr auto names_of(Mounting) { return words("interposer", "board", "bonded"); }

/// A stack of HBM, or a package or channel of GDDR, LPDDR or DDR.
struct Stack {
  Bytes capacity;
  Bytes width;
  BytesPerSecond pin_rate;
  Count channels = 16;
  double interface_mm2 = 15;
  Bytes standard_width{128};
  BytesPerSecond top_pin_rate;
  Bytes top_capacity;
  double edge_mm = 11;
  double footprint_mm2 = 121;
  Mounting mounting = Mounting::interposer;
  BytesPerSecond channel_rate{256e9};
  Bytes least_capacity = {};
};

struct Memory {
  std::string kind;
  Count stacks = 0;
  Stack stack;
  Seconds latency{450e-9};
  Seconds refresh_interval{3900e-9};
  Seconds refresh_stall{120e-9};
  double efficiency = 0.94;
  double panel_efficiency = 0.95;
  double turnaround = 0.05;
  JoulesPerByte energy{7e-12 * 8};
  double usd_per_gb = 12;
  double withheld = 0;
  Seconds further_latency;
  double write_rate = 1;
  bool in_host = false;
};

/// A further memory, with the link that reaches it. Without a kind, its parts are assumed to be
/// DRAM behind a short, coherent link.
struct MemoryTier {
  std::string name;
  Bytes capacity;
  BytesPerSecond bandwidth;
  Seconds latency;
  /// Its kind's figures. The count of stacks follows from the capacity and the bandwidth.
  Memory parts{.stack = {.width = Bytes{90.0 / 8},
                         .pin_rate = BytesPerSecond{5e9},
                         .interface_mm2 = 8,
                         .standard_width = Bytes{90.0 / 8},
                         .edge_mm = 6,
                         .mounting = Mounting::board},
               .energy = JoulesPerByte{12e-12 * 8},
               .usd_per_gb = 3};
};

void declare(const Fields& fields, Cache& cache);
void declare(const Fields& fields, Memory& memory);
void declare(const Fields& fields, MemoryTier& tier);

BytesPerSecond pin_bandwidth(const Memory& memory);
/// The area of all the interfaces, which grows with their width and their rate.
double interface_mm2(const Memory& memory);
/// How many stacks of the standard width the memory is as wide as.
double standard_stacks(const Memory& memory);

/// A tier as so many of its kind's stacks: enough for its capacity and for its bandwidth.
Memory stacks_of(const MemoryTier& tier);
BytesPerSecond bandwidth_of(const MemoryTier& tier);
Seconds latency_of(const MemoryTier& tier);

/// Share of the pins' rate that the channels can supply, as each opens one row at a time.
double channel_duty(const Memory& memory);
/// Share of the time that is not lost to refresh.
double refresh_duty(const Memory& memory);
/// What the pins carry between refreshes, for traffic of which `write_share` is writes.
BytesPerSecond burst_bandwidth(const Memory& memory, double write_share);

}  // namespace ridgesim
