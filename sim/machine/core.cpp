#include "machine/core.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

void declare(const Fields& f, TensorUnits& units) {
  f.number("count", units.count, 0, 4096,
           "Tensor units in a core; with none, products run on the vector lanes");
  f.choice("kind", units.kind, "Instruction tiles (mma) or a systolic array");
  f.number("tile.m", units.tile.m, 1, 4096, "mma: rows of one 16-bit instruction");
  f.number("tile.n", units.tile.n, 1, 4096, "mma: columns of one 16-bit instruction");
  f.number("tile.k", units.tile.k, 1, 4096,
           "mma: depth of one 16-bit instruction; narrower types go deeper");
  f.number("group", units.group, 1, 4096, "mma: units that issue as one, stacked along the rows");
  for (const DType type : all<DType>()) {
    (f / "macs_per_cycle")
        .number(name(type), units.macs_per_cycle[type], 0, 1e8,
                "mma: multiply-adds a cycle in one unit; 0 if it lacks the type");
  }
  f.number("rows", units.rows, 1, 16384, "systolic: rows of cells");
  f.number("cols", units.cols, 1, 16384, "systolic: columns of cells");
  f.choice("dataflow", units.dataflow, "systolic: weight-, output- or input-stationary");
  f.number("load_rows", units.load_rows, 1, 16384,
           "systolic: rows of the stationary operand that are loaded in one cycle");
  f.value("double_buffered", units.double_buffered,
          "systolic: the next fold loads while this one streams");
  for (const DType type : all<DType>()) {
    (f / "macs_per_cell")
        .number(name(type), units.macs_per_cell[type], 0, 64,
                "systolic: multiply-adds a cycle in one cell; if none is given, the ratios of "
                "macs_per_cycle");
  }
  f.number("sparsity", units.sparsity, 1, 16, "Speed-up on structured-sparse weights");
  f.number("narrowest_sparsity", units.narrowest_sparsity, 0, 16,
           "The same for types of 6 bits or fewer; 0 if it is no different");
  f.value("asynchronous", units.asynchronous,
          "Fed by a copy engine, so tiles may take any legal size and their stores overlap the "
          "next tile");
  f.number(
      "synchronous_macs", units.synchronous_macs, 0, 1e8,
      "mma: the most 16-bit multiply-adds a cycle that registers can feed one unit, which limits "
      "kernels that are not asynchronous; 0 for no limit");
  f.number(
      "narrow_sum_depth", units.narrow_sum_depth, 0, 1e6,
      "An 8-bit sum stays precise for only this many terms, after which the vector lanes add a "
      "gradient's into fp32; 0 if it always does");
  f.number("duty", units.duty, 0.4, 1, "A flat factor: share of cycles in which a fed unit issues")
      .calibrated();
  f.number("narrow_duty", units.narrow_duty, 0.2, 1,
           "A flat factor: further share left by applying the scales of 8- and 4-bit types")
      .calibrated();
  f.quantity("latency", units.latency, 0, 200, "cycles",
             "mma: least time between two instructions that add into the same sum")
      .calibrated();
}

void declare(const Fields& f, AttentionCosts& costs) {
  f.number("ops_per_score", costs.ops_per_score, 2, 40,
           "Vector instructions for one score: scale, maximum, sum, convert")
      .calibrated();
  f.number("overlap_loss", costs.overlap_loss, 0, 1,
           "Slowdown when products and softmax are equally long; 1 is no overlap")
      .calibrated();
  f.quantity("tile_overhead", costs.tile_overhead, 0, 20000, "cycles",
             "Pipeline fill and final rescale of one block of queries")
      .calibrated();
  f.quantity("setup", costs.setup, 0, 12, "us",
             "Reading page tables and scheduling tiles, once a kernel")
      .calibrated();
  f.quantity("decode_overhead", costs.decode_overhead, 0, 20000, "cycles",
             "The tile overhead of the decode kernel")
      .calibrated();
  f.quantity("decode_setup", costs.decode_setup, 0, 12, "us", "The set-up of the decode kernel")
      .calibrated();
  f.number("latent_stream_duty", costs.latent_stream_duty, 0.5, 1,
           "A flat factor: memory rate of latent decode, whose wide tiles leave little room to "
           "buffer, over "
           "ordinary decode's")
      .calibrated();
  f.value(
      "balanced", costs.balanced,
      "The kernels run the longest tiles first, and share a tile between heads under a window too");
}

}  // namespace

void declare(const Fields& f, Cores& cores) {
  f.number("count", cores.count, 1, 1e6, "Cores on the chip").required();
  declare(f / "tensor_units", cores.tensor_units);
  const Fields vector = f / "vector_units";
  vector.number("lanes", cores.vector_units.lanes, 1, 1e6,
                "fp32 multiply-adds a vector cycle in a core");
  vector.number(
      "special_lanes", cores.vector_units.special_lanes, 0, 1e6,
      "Exponentials a vector cycle; the lanes evaluate a polynomial instead where that is faster");
  vector.number("clock_ratio", cores.vector_units.clock_ratio, 0.05, 20,
                "Vector clock over the chip's clock");
  vector.number(
      "threads", cores.vector_units.threads, 0, 65536,
      "Resident threads that each wait on their own loads; 0 where a copy engine streams the data");
  vector
      .number("duty", cores.vector_units.duty, 0.3, 1,
              "A flat factor: share of cycles in which a product on the lanes multiplies")
      .calibrated();
  f.quantity("sram.capacity", cores.sram.capacity, 0.25, 1e9, "KiB", "Scratchpad in a core")
      .required();
  f.quantity("sram.bandwidth", cores.sram.bandwidth, 1, 1e9, "B/cycle",
             "From the scratchpad to the core's units");
  f.quantity("accumulators", cores.accumulators, 0, 1e9, "KiB",
             "Registers that hold partial sums; 0 if they live in the scratchpad");
  f.quantity("port", cores.port, 0, 1e9, "B/cycle",
             "From a core to the first cache or the memory; 0 if it never limits");
  f.quantity("bytes_in_flight", cores.bytes_in_flight, 0, 16384, "KiB",
             "Most loads that a core keeps outstanding; 0 if only its buffers limit them")
      .calibrated();
  f.number("cluster", cores.cluster, 1, 64, "Cores that share one load of a common operand");
  f.quantity("tile_overhead", cores.tile_overhead, 0, 30000, "cycles",
             "Unhidden set-up and drain of one product tile")
      .calibrated();
  f.quantity("row_sync", cores.row_sync, 0, 8000, "cycles",
             "Latency of reducing one row across a core's lanes")
      .calibrated();
  declare(f / "attention", cores.attention);
}

double unit_macs(const TensorUnits& units, DType type) {
  if (units.count == 0) return 0;
  if (units.kind == TensorKind::mma) return units.macs_per_cycle[type];
  const double cells = real(units.rows * units.cols);
  if (units.macs_per_cell.sum() > 0) return cells * units.macs_per_cell[type];
  const auto& rates = units.macs_per_cycle;
  if (rates.sum() == 0) return bits(type) == 16 ? cells : 0;
  const double half = std::max(rates[DType::bf16], rates[DType::fp16]);
  return cells * rates[type] / (half > 0 ? half : rates[rates.largest()]);
}

double sparsity_of(const TensorUnits& units, DType type) {
  return bits(type) < 8 && units.narrowest_sparsity > 0 ? std::max(1.0, units.narrowest_sparsity)
                                                        : units.sparsity;
}

double operand_bits(const TensorUnits& units) {
  constexpr double operand = 16;
  constexpr double sum_in_and_out = 64;
  if (units.count == 0) return 0;
  if (units.kind == TensorKind::mma) {
    return operand / real(units.tile.m * units.group) + operand / real(units.tile.n) +
           sum_in_and_out / real(units.tile.k);
  }
  const double down_the_columns = units.dataflow == Dataflow::os ? operand : sum_in_and_out;
  return operand / real(units.cols) + down_the_columns / real(units.rows);
}

double lane_rate(const Cores& cores) {
  return real(cores.vector_units.lanes) * cores.vector_units.clock_ratio;
}

double special_rate(const Cores& cores) {
  constexpr double polynomial_instructions = 8;
  const VectorUnits& units = cores.vector_units;
  return std::max(real(units.special_lanes) * units.clock_ratio,
                  lane_rate(cores) / polynomial_instructions);
}

FlopsPerCycle product_rate(const Cores& cores, DType type) {
  const TensorUnits& units = cores.tensor_units;
  if (const double macs = unit_macs(units, type); macs > 0) {
    return FlopsPerCycle{2 * macs * real(units.count)};
  }
  const bool on_lanes = type == DType::fp32 || (units.count == 0 && bits(type) == 16);
  return FlopsPerCycle{on_lanes ? 2 * lane_rate(cores) : 0};
}

}  // namespace ridgesim
