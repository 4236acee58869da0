#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "base/error.hpp"
#include "base/format.hpp"
#include "kernel/fast.hpp"
#include "kernel/mapper.hpp"
#include "kernel/tensor_unit.hpp"

namespace ridgesim {
namespace {

constexpr Bytes accumulator{4};

constexpr double longest_side = 8192;
using Sides = boost::container::small_vector<double, 32>;

/// Tile sides for a dimension, longest first: powers of two times the granule, and, where tiles may
/// take any legal size, the sizes between them, each trimmed to cover the dimension evenly.
Sides sides_for(double dimension, double granule, bool flexible) {
  Sides sides;
  const auto offer = [&](double side) {
    if (flexible) side = round_up(dimension / std::ceil(dimension / side), granule);
    if (sides.empty() || side > sides.back()) sides.push_back(side);
  };
  for (double side = granule;; side *= 2) {
    offer(side);
    if (side >= dimension || side >= longest_side) break;
    if (flexible && side >= 64 && side > granule) offer(1.5 * side);
  }
  std::reverse(sides.begin(), sides.end());
  return sides;
}

void keep_within(Sides& sides, Count most) {
  while (most > 0 && sides.size() > 1 && sides.front() > real(most)) sides.erase(sides.begin());
}

class ProductMapper {
 public:
  ProductMapper(const KernelContext& context, const Product& product)
      : chip_(context.chip),
        library_(context.software.kernels),
        choice_(context.choice),
        p_(product),
        engine_(chip_, p_.dtype, p_.sparse),
        search_(context),
        input_size_(size_of(p_.dtype)),
        weight_size_(weight_size()),
        issue_(context.flat(engine_.duty() * library_.product_duty *
                            (p_.grouped ? library_.grouped_duty : 1))),
        stream_(context.flat(library_.stream_duty)) {
    engine_.load_as(p_.weight_dtype, p_.dtype);
  }

  Mapping best() {
    const bool flexible =
        engine_.systolic() || (chip_.cores.tensor_units.asynchronous && !engine_.on_lanes());
    Sides heights = sides_for(p_.m, engine_.granule_m(), flexible);
    Sides widths = sides_for(p_.n, engine_.granule_n(), flexible);
    keep_stream_whole(heights, widths);
    if (p_.grouped) {
      keep_within(heights, library_.tiling.grouped_rows);
      keep_within(widths, library_.tiling.grouped_cols);
    }
    double least_side = keep_library_sizes(heights, widths);
    if (choice_.tile_m > 0) heights = {real(choice_.tile_m)};
    if (choice_.tile_n > 0) widths = {real(choice_.tile_n)};
    const bool chosen = choice_.tile_m > 0 || choice_.tile_n > 0;
    if (chosen) least_side = 0;
    for (const double height : heights) {
      for (const double width : widths) {
        if (std::max(height, width) < least_side) continue;
        fits(height, width) ? try_splits(height, width) : search_.note_too_large(height, width);
      }
    }
    if (const auto& best = search_.best()) return *best;
    if (chosen) {
      throw InputError(choice_.tile_m > 0 ? "tile_m" : "tile_n",
                       "a core cannot hold that tile, with its " +
                           pretty_binary(sums(heights.back(), widths.back())) +
                           " of sums; lower it, or raise chip.cores.accumulators or the SRAM");
    }
    throw InputError("chip.cores.sram.capacity",
                     "a core cannot hold the smallest tile of a product, which takes " +
                         pretty_binary(2 * least_step(heights.back(), widths.back()) +
                                       sums(heights.back(), widths.back())) +
                         "; raise it or chip.cores.accumulators");
  }

 private:
  [[nodiscard]] Bytes weight_size() const {
    Bytes dense = size_of(p_.weight_dtype, p_.weight_bits);
    if (bits(p_.weight_dtype) == 4 && p_.weight_bits == 0) dense += library_.extra_weight_bits;
    constexpr Bytes index{1.0 / 8};  // Two bits locate each of the two values kept in four.
    return p_.sparse ? dense / 2 + index : dense;
  }
  [[nodiscard]] Bytes least_step(double height, double width) const {
    return std::min(engine_.granule_k(), p_.k) * (height * input_size_ + width * weight_size_);
  }
  [[nodiscard]] static Bytes sums(double height, double width) {
    return height * width * accumulator;
  }
  [[nodiscard]] Bytes free_sram(double height, double width) const {
    return chip_.cores.sram.capacity -
           (chip_.cores.accumulators.positive() ? Bytes{} : sums(height, width));
  }
  [[nodiscard]] bool fits(double height, double width) const {
    const Bytes registers = chip_.cores.accumulators;
    return (!registers.positive() || sums(height, width) <= registers) &&
           2 * least_step(height, width) <= free_sram(height, width);
  }

  /// A library has no tile under its least, unless the matrix or the core is that small. Returns
  /// the length that a tile's longer side must reach.
  double keep_library_sizes(Sides& heights, Sides& widths) const {
    const double long_side = real(library_.tiling.least_long_side);
    const double short_side = real(library_.tiling.least_short_side);
    const double least_tiles =
        p_.batch * std::ceil(p_.m / short_side) * std::ceil(p_.n / long_side);
    const bool leaves_cores_idle = least_tiles < real(chip_.cores.count);
    if (!fits(long_side, long_side) || (spreads_freely(chip_.cores) && leaves_cores_idle)) return 0;
    for (Sides* sides : {&heights, &widths}) {
      while (sides->size() > 1 && (*sides)[sides->size() - 2] <= std::min(short_side, long_side))
        sides->pop_back();
    }
    double longest = 0;
    for (const double height : heights)
      longest = std::max(longest, fits(height, widths.back()) ? height : 0);
    for (const double width : widths)
      longest = std::max(longest, fits(heights.back(), width) ? width : 0);
    return std::min(long_side, longest);
  }

  /// A lone array that cannot overlap folds pays a fill and a drain for every cut of its stream.
  void keep_stream_whole(Sides& heights, Sides& widths) const {
    const TensorUnits& units = chip_.cores.tensor_units;
    if (!engine_.systolic() || units.double_buffered || chip_.cores.count > 1) return;
    if (units.dataflow == Dataflow::ws && fits(p_.m, widths.back())) heights = {p_.m};
    if (units.dataflow == Dataflow::is && fits(heights.back(), p_.n)) widths = {p_.n};
  }

  /// Of the mean tile. Instruction tiles at an edge run whole; an array runs only the folds there.
  [[nodiscard]] Cycles tile_cycles(double height, double width, double depth) const {
    if (!engine_.systolic()) return engine_.cycles(height, width, depth);
    const double rows = std::ceil(p_.m / height);
    const double cols = std::ceil(p_.n / width);
    const double last_height = p_.m - (rows - 1) * height;
    const double last_width = p_.n - (cols - 1) * width;
    return ((rows - 1) * (cols - 1) * engine_.cycles(height, width, depth) +
            (rows - 1) * engine_.cycles(height, last_width, depth) +
            (cols - 1) * engine_.cycles(last_height, width, depth) +
            engine_.cycles(last_height, last_width, depth)) /
           (rows * cols);
  }

  void try_splits(double height, double width) {
    // Uneven groups each leave half a tile empty on average.
    const double rows = p_.uneven ? std::max(1.0, p_.m / height + 0.5) : std::ceil(p_.m / height);
    const double tiles = p_.batch * rows * std::ceil(p_.n / width);
    const double cores = real(chip_.cores.count);
    try_mapping(height, width, rows, std::max(1.0, real(choice_.splits)));
    if (choice_.splits > 0) return;
    const double shallowest =
        spreads_freely(chip_.cores) ? 1 : real(library_.tiling.shallowest_split);
    const double most =
        std::floor(std::min(cores / tiles, p_.k / (shallowest * engine_.granule_k())));
    if (most >= 2) try_mapping(height, width, rows, most);
    for (Count splits = 2; real(splits) < most; splits *= 2)
      try_mapping(height, width, rows, real(splits));
  }

  void try_mapping(double height, double width, double rows, double splits) {
    const Cores& cores = chip_.cores;
    const double cols = std::ceil(p_.n / width);
    const double depth = p_.k / splits;
    const double waves = std::ceil(p_.batch * splits * rows * cols / real(cores.count));
    const Cycles cycles = tile_cycles(height, width, depth);
    const double duty = std::min(issue_, cycles / std::max(cycles, engine_.chain(depth)));
    if (!search_.promising(waves * (cycles / duty + cores.tile_overhead))) return;

    Mapping m;
    m.tile_m = height;
    m.tile_n = width;
    m.splits = splits;
    m.groups = p_.batch * splits;
    m.rows = rows;
    m.cols = cols;
    const Bytes least = least_step(height, width);
    const Bytes free = free_sram(height, width);
    const double instructions_a_step = real(library_.tiling.step_instructions);
    m.tile_k = std::min(
        depth, engine_.granule_k() * (free >= 3 * instructions_a_step * least && !engine_.systolic()
                                          ? instructions_a_step
                                          : 1));
    m.steps = m.shortest_steps = m.longest_steps = depth / m.tile_k;
    m.first_load = least;
    set_buffers(m, cores, free - least);
    m.tensor = cycles / m.steps;
    m.duty = duty;
    set_operands(m);
    set_work(m);
    search_.consider(m);
  }

  void set_operands(Mapping& m) const {
    m.row = {p_.m / m.rows * m.tile_k * input_size_,
             p_.batch * p_.m * p_.k / p_.input_overlap * input_size_, p_.warm_input};
    m.column = {p_.n / m.cols * m.tile_k * weight_size_, p_.batch * p_.n * p_.k * weight_size_,
                p_.weight_copies > 0};
    // A cluster of cores shares the larger of the loads that its tiles have in common.
    const double down = std::min(real(chip_.cores.cluster), std::floor(m.rows));
    const double along = std::min(real(chip_.cores.cluster), m.cols);
    if (m.column.step * (1 - 1 / down) >= m.row.step * (1 - 1 / along)) {
      m.column.sharers = down;
    } else {
      m.row.sharers = along;
    }
    const double outputs = p_.m / m.rows * p_.n / m.cols;
    m.exit = outputs * size_of(p_.output_dtype) / m.splits;
    m.entry = p_.accumulate ? m.exit : Bytes{};
    m.partials = m.splits > 1 ? outputs * accumulator : Bytes{};
    m.warm_ends = p_.warm_input && !p_.accumulate;
    m.working_set =
        m.row.unique + std::max(1.0, p_.weight_copies) * m.column.unique + m.tiles() * m.exit;
  }

  void set_work(Mapping& m) const {
    const Cores& cores = chip_.cores;
    m.sram = engine_.systolic() ? engine_.operand_reads(p_.m / m.rows, p_.n / m.cols, m.tile_k,
                                                        input_size_, weight_size_)
                                : m.step_load();
    m.stream_duty = stream_ * chip_.memory.panel_efficiency;
    m.flat = issue_ < 1 || stream_ < 1;
    m.overhead = cores.tile_overhead;
    m.setup = p_.grouped ? library_.grouped_setup : Seconds{};
    if (!cores.tensor_units.asynchronous && cores.port.positive())
      m.overhead += m.exit / cores.port;
    const Flops flops = product_flops(p_);
    (engine_.on_lanes() ? m.vector_flops : m.tensor_flops) =
        flops * (engine_.on_lanes() ? 1 : engine_.energy_weight());
    double instructions = 0;
    if (bits(p_.weight_dtype) < bits(p_.dtype))
      instructions += m.tile_n * m.tile_k * library_.dequantise_ops;
    if (const Count depth = cores.tensor_units.narrow_sum_depth; p_.precise && depth > 0)
      instructions += m.tile_m * m.tile_n * m.tile_k / real(depth);
    if (instructions > 0) {
      m.vector = Cycles{instructions / lane_rate(cores)};
      m.vector_loss = engine_.on_lanes() ? 1 : cores.attention.overlap_loss;
      m.vector_flops += Flops{instructions * m.steps * m.tiles()};
    }
  }

  const Chip& chip_;
  const KernelLibrary& library_;
  const MappingChoice& choice_;
  const Product& p_;
  ProductEngine engine_;
  MappingSearch search_;
  Bytes input_size_;
  Bytes weight_size_;
  double issue_;  ///< The flat factors on the tensor rate, and on the memory's.
  double stream_;
};

}  // namespace

Mapping map_kernel(const KernelContext& context, const Product& product) {
  return ProductMapper(context, product).best();
}

}  // namespace ridgesim
