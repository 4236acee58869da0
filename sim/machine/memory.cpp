#include "machine/memory.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

void declare_pins(const Fields& f, Stack& stack) {
  f.quantity("width", stack.width, 0, 1e6, "bit", "Data pins of one stack");
  f.quantity("pin_rate", stack.pin_rate, 0, 1e4, "Gb/s", "Rate of one pin");
  f.number("interface_mm2", stack.interface_mm2, 0, 1e3,
           "Die area of the PHY and controller of one stack, at its standard width and top rate");
  f.quantity("standard_width", stack.standard_width, 1, 1e6, "bit",
             "The width for which the interface's area, the edge and the footprint are given");
  f.quantity("top_pin_rate", stack.top_pin_rate, 0, 1e4, "Gb/s",
             "The fastest that this kind is made; 0 for no limit");
  f.quantity("top_capacity", stack.top_capacity, 0, 1e6, "GiB",
             "The largest stack of the standard width that is made; 0 for no limit");
  f.quantity("least_capacity", stack.least_capacity, 0, 1e6, "GiB",
             "The smallest stack of the standard width that is made; a smaller one costs as much");
  f.choice("mounting", stack.mounting, "Beside the dies, outside the package, or on top of a die");
  f.number("edge_mm", stack.edge_mm, 0, 100, "Length of a die's edge that one stack takes");
  f.number("footprint_mm2", stack.footprint_mm2, 0, 1e4,
           "Area that one stack covers, on the interposer or on the die");
}

void declare_kind(const Fields& f, Memory& memory) {
  f.number("usd_per_gb", memory.usd_per_gb, 0, 1e4, "Price of the memory");
  f.quantity("further_latency", memory.further_latency, 0, 1e6, "ns",
             "What this kind adds to a DRAM's latency: a link and its controller, or a flash read");
  f.number("write_rate", memory.write_rate, 1e-4, 1, "Rate of writes over that of reads");
  f.value("in_host", memory.in_host,
          "It is the host's, so its cost is the system's, and a tier of it is a last resort");
}

}  // namespace

void declare(const Fields& f, Cache& cache) {
  f.quantity("capacity", cache.capacity, 0.001, 1e7, "MiB", "Capacity of the whole level")
      .required();
  f.quantity("bandwidth", cache.bandwidth, 1, 1e9, "B/cycle",
             "Of the whole level, in cycles of the chip's rated clock")
      .required();
  f.quantity("latency", cache.latency, 0, 1e4, "ns",
             "Of a hit, from a core, besides the wires' delay");
  f.number("slices", cache.slices, 1, 1024,
           "Parts that each keep their own copy of shared data; above 1, each die has one or more");
  f.number("retention", cache.retention, 0.01, 1.5,
           "Working set, over the capacity, of which half survives from one kernel to the next")
      .calibrated();
  f.quantity("energy", cache.energy, 0, 12, "pJ/bit",
             "To read or write this level, besides its wires' energy")
      .calibrated();
}

void declare(const Fields& f, Memory& memory) {
  f.value("kind", memory.kind,
          "A memory preset, such as hbm3, which fills in the organisation and timing");
  f.number("stacks", memory.stacks, 0, 4096,
           "Stacks, packages or modules; with none, everything lives on the chip")
      .determines("bandwidth",
                  "follows from the parts; set chip.memory.stacks or chip.memory.stack.pin_rate");
  f.quantity("stack.capacity", memory.stack.capacity, 0, 1e6, "GiB", "Capacity of one stack");
  declare_pins(f / "stack", memory.stack);
  f.number("stack.channels", memory.stack.channels, 1, 1024,
           "Independent channels in a stack, each of which opens its own rows");
  f.quantity("stack.channel_rate", memory.stack.channel_rate, 1, 1e6, "GB/s",
             "The most that one channel supplies; assumed to be a row of 1 kB every 4 ns");
  f.number("withheld", memory.withheld, 0, 0.5,
           "Share of the capacity that error correction and the firmware take");
  declare_kind(f, memory);
  f.quantity("latency", memory.latency, 20, 1500, "ns",
             "Of a load that misses every cache, under load")
      .calibrated();
  f.quantity("refresh.interval", memory.refresh_interval, 1000, 1e6, "ns",
             "Time between refreshes of a channel");
  f.quantity("refresh.stall", memory.refresh_stall, 0, 900, "ns",
             "Time for which a refresh blocks its channel");
  f.number("efficiency", memory.efficiency, 0.5, 1,
           "Share of read bursts left by row misses and error correction")
      .calibrated();
  f.number("panel_efficiency", memory.panel_efficiency, 0.7, 1,
           "Further share left when a product reads short pieces of many rows")
      .calibrated();
  f.number("turnaround", memory.turnaround, 0, 0.3,
           "Share lost to turning the bus round when half the traffic is writes")
      .calibrated();
  f.quantity("energy", memory.energy, 2, 25, "pJ/bit",
             "To move data between the memory and the last cache")
      .calibrated();
}

void declare(const Fields& f, MemoryTier& tier) {
  f.value("kind", tier.parts.kind,
          "A memory preset, such as host-dram, cxl, lpddr5 or hbf, which fills in the parts");
  f.quantity("capacity", tier.capacity, 1e-6, 1e9, "GiB", "What one chip has of it").required();
  f.quantity("bandwidth", tier.bandwidth, 0, 1e9, "GB/s",
             "What it delivers to one chip through its link; 0 for that of the fewest stacks that "
             "hold the capacity");
  f.quantity("latency", tier.latency, 0, 1e9, "ns", "Of a read; 0 for its kind's");
  f.quantity("energy", tier.parts.energy, 0, 1e3, "pJ/bit",
             "To move data between it and the chip, the link included");
  declare_kind(f, tier.parts);
  declare_pins(f / "stack", tier.parts.stack);
}

double standard_stacks(const Memory& memory) {
  return real(memory.stacks) * (memory.stack.width / memory.stack.standard_width);
}

// The drivers and the controller's queues grow with the rate, and the bumps do not. The share that
// grows is assumed, and a memory of no kind is set against HBM3.
double interface_mm2(const Memory& memory) {
  constexpr double follows_rate = 0.4;
  constexpr BytesPerSecond hbm3_rate{6.4e9 / 8};
  const Stack& stack = memory.stack;
  if (!stack.top_pin_rate.positive()) {
    const double rate = stack.width / stack.standard_width * (stack.pin_rate / hbm3_rate);
    const double growth = memory.stack.mounting == Mounting::interposer ? rate : 1;
    return real(memory.stacks) * stack.interface_mm2 * std::max(1.0, growth);
  }
  return standard_stacks(memory) * stack.interface_mm2 *
         (1 - follows_rate + follows_rate * (stack.pin_rate / stack.top_pin_rate));
}

Memory stacks_of(const MemoryTier& tier) {
  Memory memory = tier.parts;
  memory.stacks = 1;
  const Bytes largest = memory.stack.top_capacity * standard_stacks(memory);
  const double for_capacity = largest.positive() ? tier.capacity / largest : 1;
  const double for_rate = tier.bandwidth / pin_bandwidth(memory);
  constexpr double rounding = 1e-9;
  memory.stacks =
      std::llround(std::ceil(std::clamp(std::max(for_capacity, for_rate), 1.0, 1e15) - rounding));
  memory.stack.capacity = tier.capacity / real(memory.stacks);
  return memory;
}

BytesPerSecond bandwidth_of(const MemoryTier& tier) {
  return tier.bandwidth.positive() ? tier.bandwidth : pin_bandwidth(stacks_of(tier));
}

Seconds latency_of(const MemoryTier& tier) {
  return tier.latency.positive() ? tier.latency : tier.parts.latency + tier.parts.further_latency;
}

BytesPerSecond pin_bandwidth(const Memory& memory) {
  const double pins = memory.stack.width.value * 8;
  return real(memory.stacks) * pins * memory.stack.pin_rate;
}

double channel_duty(const Memory& memory) {
  const Stack& stack = memory.stack;
  const BytesPerSecond pins = stack.width.value * 8 * stack.pin_rate;
  return pins.positive() ? std::min(1.0, real(stack.channels) * stack.channel_rate / pins) : 1;
}

double refresh_duty(const Memory& memory) {
  return 1 - memory.refresh_stall / memory.refresh_interval;
}

BytesPerSecond burst_bandwidth(const Memory& memory, double write_share) {
  const double mixing = 4 * write_share * (1 - write_share);
  const double slow_writes = 1 + write_share * (1 / memory.write_rate - 1);
  return pin_bandwidth(memory) * channel_duty(memory) * memory.efficiency *
         (1 - memory.turnaround * mixing) / slow_writes;
}

}  // namespace ridgesim
