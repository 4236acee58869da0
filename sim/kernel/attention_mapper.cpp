#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "kernel/fast.hpp"
#include "kernel/mapper.hpp"
#include "kernel/tensor_unit.hpp"
#include "kernel/traffic.hpp"

namespace ridgesim {
namespace {

constexpr Bytes accumulator{4};

/// A tile is a block of queries, which streams blocks of keys and values past itself. The query
/// heads that share a KV head fill one block together when sequences are short, as in decode. Where
/// each query gathers its own keys, a block holds nothing but one query's heads.
class AttentionMapper {
 public:
  AttentionMapper(const KernelContext& context, const Attention& attention)
      : context_(context),
        chip_(context.chip),
        library_(context.software.kernels),
        a_(attention),
        engine_(chip_, a_.dtype),
        search_(context),
        group_(a_.heads / a_.kv_heads),
        key_size_((a_.qk_dim + (a_.values_in_keys ? 0 : a_.v_dim)) * size_of(a_.kv_dtype)) {
    engine_.load_as(a_.kv_dtype, a_.dtype);
    if (!library_.asynchronous_attention) engine_.feed_from_registers(a_.dtype);
  }

  Mapping best() {
    const MappingChoice& choice = context_.choice;
    const auto [usual_height, usual_keys] = smallest_tile();
    const Count shortest = choice.tile_m > 0 ? choice.tile_m : usual_height;
    const Count fewest_keys = choice.tile_n > 0 ? choice.tile_n : usual_keys;
    if ((choice.tile_m > 0 || choice.tile_n > 0) && !fits(real(shortest), real(fewest_keys))) {
      throw InputError(choice.tile_m > 0 ? "tile_m" : "tile_n",
                       "a core cannot hold that tile; lower it, or raise chip.cores.accumulators "
                       "or the SRAM");
    }
    constexpr Count longest = 2048;
    const Count tallest = choice.tile_m > 0 ? shortest : std::max(shortest, longest);
    const Count most_keys = choice.tile_n > 0 ? fewest_keys : std::max(fewest_keys, longest);
    // A short block of queries over a long cache may be cut either way.
    const bool may_pack = a_.window == 0 || a_.gathered || chip_.cores.attention.balanced;
    for (const bool packed : {true, false}) {
      if (packed ? !may_pack || !(decodes() || extends()) : may_pack && decodes()) continue;
      packed_ = packed;
      for (Count height = shortest; height <= tallest; height *= 2) {
        if (height > shortest && real(height) >= 2 * together() * group_) break;
        for (Count keys = fewest_keys; keys <= most_keys; keys *= 2) {
          // The smallest tile is always tried: where it does not fit, it spills and is slow anyway.
          const bool smallest = height == shortest && keys == fewest_keys;
          smallest || fits(real(height), real(keys))
              ? try_splits(real(height), real(keys))
              : search_.note_too_large(real(height), real(keys));
        }
      }
    }
    return search_.best().value_or(Mapping{});
  }

 private:
  /// The queries of a sequence that can share a block of keys.
  [[nodiscard]] double together() const { return a_.gathered ? 1 : a_.q_len; }
  [[nodiscard]] bool decodes() const { return together() < real(library_.tiling.attention_keys); }
  /// Most of the keys were in the cache before these queries came.
  [[nodiscard]] bool extends() const { return !a_.backward && a_.kv_len >= 2 * a_.q_len; }
  /// The library's, unless a compiler must cut finer to give every core a tile or to fit one.
  [[nodiscard]] std::pair<Count, Count> smallest_tile() const {
    const Count height = shortest_height();
    const Count keys = library_.tiling.attention_keys;
    const double tiles = a_.batch * a_.kv_heads * std::ceil(a_.q_len * group_ / real(height)) *
                         (decodes() ? std::ceil(a_.kv_len / real(keys)) : 1);
    const bool coarse = tiles < real(chip_.cores.count) || !fits(real(height), real(keys));
    if (!spreads_freely(chip_.cores) || !coarse || engine_.systolic()) return {height, keys};
    return {std::min<Count>(height, std::llround(engine_.granule_m())),
            std::min<Count>(keys, std::llround(engine_.granule_n()))};
  }
  /// Prefill kernels are compiled for one block of queries, or as many as the registers allow.
  [[nodiscard]] Count shortest_height() const {
    const Bytes registers = chip_.cores.accumulators;
    const double keys = real(library_.tiling.attention_keys);
    constexpr Count least = 16;
    Count height = decodes() ? least : library_.tiling.attention_queries;
    while (height > least && registers.positive() && sums(real(height), keys) > registers)
      height /= 2;
    return height;
  }
  [[nodiscard]] Bytes sums(double height, double keys) const {
    // The backward pass sums the gradients of both keys and values.
    const double width = a_.v_dim + keys + (a_.backward ? a_.qk_dim : 0);
    return height * width * accumulator;
  }
  [[nodiscard]] Bytes free_sram(double height, double keys) const {
    const Bytes queries = height * a_.qk_dim * size_of(a_.dtype);
    return chip_.cores.sram.capacity - queries -
           (chip_.cores.accumulators.positive() ? Bytes{} : sums(height, keys));
  }
  [[nodiscard]] bool fits(double height, double keys) const {
    const Bytes registers = chip_.cores.accumulators;
    return (!registers.positive() || sums(height, keys) <= registers) &&
           2 * keys * key_size_ <= free_sram(height, keys);
  }
  [[nodiscard]] double reach() const {
    return a_.window > 0 ? std::min(a_.window, a_.kv_len) : a_.kv_len;
  }

  void try_splits(double height, double keys) {
    Mapping m;
    m.tile_m = height;
    m.tile_n = keys;
    m.tile_k = a_.qk_dim;
    const bool packed = packed_;
    m.rows = packed ? std::ceil(together() * group_ / height) * (a_.q_len / together())
                    : std::ceil(a_.q_len / height) * group_;
    set_steps(m, packed ? together() : height);
    set_step_work(m);

    const double tiles = a_.batch * a_.kv_heads * m.rows;
    const double cores = real(chip_.cores.count);
    const Count chosen = context_.choice.splits;
    try_mapping(m, std::max(1.0, real(chosen)));
    const bool may_split = packed || (extends() && !decodes()) || spreads_freely(chip_.cores);
    if (chosen > 0 || a_.backward || !may_split || tiles >= 4 * cores) return;
    for (const double waves : {1.0, 2.0, 4.0, 8.0}) {
      const double steps = spreads_freely(chip_.cores) ? m.steps : m.shortest_steps;
      const double splits = std::min(std::floor(waves * cores / tiles), std::floor(steps));
      if (splits >= 2) try_mapping(m, splits);
    }
  }

  /// A block of `span` positions visits every key block that any of them sees, and skips the rest.
  void set_steps(Mapping& m, double span) const {
    const double all_blocks = std::ceil(a_.kv_len / m.tile_n);
    const auto blocks = [&](double seen) {
      return std::min(all_blocks, std::ceil(seen / m.tile_n));
    };
    m.steps = m.shortest_steps = m.longest_steps = blocks(reach() + span - 1);
    if (!a_.causal || span >= a_.q_len) return;
    m.shortest_steps = std::min(m.longest_steps, blocks(a_.kv_len - a_.q_len + span));
    // The count rises evenly until the window is full.
    const double rising = std::clamp((reach() - (a_.kv_len - a_.q_len)) / a_.q_len, 0.0, 1.0);
    m.steps = m.longest_steps - rising * (m.longest_steps - m.shortest_steps) / 2;
  }

  void set_step_work(Mapping& m) const {
    const Cores& cores = chip_.cores;
    const double queries = a_.q_len * group_ / m.rows;
    const double padded =
        std::min(m.tile_m, round_up(together() * (packed_ ? group_ : 1), engine_.granule_m()));
    const Cycles scores = engine_.cycles(padded, m.tile_n, a_.qk_dim);
    const bool only_scores = a_.v_dim == 0;
    const Cycles outputs = only_scores ? Cycles{} : engine_.cycles(padded, a_.v_dim, m.tile_n);
    // The backward pass scores again, then makes dP, dV, dQ and dK.
    m.tensor = a_.backward ? 3 * scores + 2 * outputs : scores + outputs;
    if (engine_.systolic() && decodes()) {
      // Sequences follow one another through the array without a pause. Where their few queries
      // would leave it nearly empty, the vector lanes do the products instead.
      const Cycles on_lanes{a_.q_len * group_ / m.rows * m.tile_n * (a_.qk_dim + a_.v_dim) /
                            lane_rate(cores)};
      const Cycles at_peak{padded * m.tile_n * (a_.qk_dim + a_.v_dim) * 2 /
                           product_rate(cores, a_.dtype).value};
      if (!a_.backward)
        m.tensor = std::min(m.tensor - (only_scores ? 1 : 2) * engine_.fill(),
                            std::max(on_lanes, at_peak));
    }
    const bool asynchronous =
        cores.tensor_units.asynchronous && !engine_.systolic() && !engine_.on_lanes();
    m.duty = context_.flat(engine_.duty() * library_.attention_duty *
                           (asynchronous ? library_.legacy_attention_duty : 1));
    m.longest_first = cores.attention.balanced;

    const double passes = a_.backward ? 2 : 1;
    constexpr double rectify_and_add = 2;
    double instructions =
        padded * m.tile_n * (only_scores ? rectify_and_add : cores.attention.ops_per_score);
    if (bits(a_.kv_dtype) < bits(a_.dtype)) {
      instructions += m.tile_n * (key_size_ / size_of(a_.kv_dtype)) * library_.dequantise_ops;
    }
    const double exponentials = only_scores ? 0 : padded * m.tile_n;
    m.vector =
        Cycles{std::max(instructions / lane_rate(cores), exponentials / special_rate(cores))};
    // Without asynchronous instructions, the threads that multiply also wait for their softmax.
    const bool in_turn = engine_.on_lanes() || (asynchronous && !library_.asynchronous_attention);
    m.vector_loss = in_turn ? 1 : cores.attention.overlap_loss;
    // Half of the overhead is latency, and half is loading and rescaling rows 128 wide.
    const double width = 0.5 + 0.5 * std::min(a_.v_dim, 256.0) / 128;
    m.overhead = (decodes() ? cores.attention.decode_overhead : cores.attention.tile_overhead) *
                 passes * width;
    m.setup = decodes() ? cores.attention.decode_setup : cores.attention.setup;
    m.stream_duty = context_.flat(library_.stream_duty *
                                  (a_.values_in_keys ? cores.attention.latent_stream_duty : 1));
    m.flat = m.duty < 1 || m.stream_duty < 1;

    const double seen =
        std::min(a_.kv_len, a_.gathered ? reach() * a_.q_len : reach() + a_.q_len - 1);
    m.column.unique = a_.batch * a_.kv_heads * seen * key_size_;
    m.column.step =
        std::min(m.tile_n, (a_.gathered ? reach() : seen) / m.longest_steps) * key_size_;
    m.column.warm = m.warm_ends = a_.warm;
    m.sram = m.tile_n * (a_.qk_dim + a_.v_dim) * size_of(a_.kv_dtype);
    if (engine_.systolic()) {
      const Bytes query = size_of(a_.dtype);
      m.sram = engine_.operand_reads(padded, m.tile_n, a_.qk_dim, query, size_of(a_.kv_dtype)) +
               engine_.operand_reads(padded, a_.v_dim, m.tile_n, query, size_of(a_.kv_dtype));
    }
    m.first_load = m.column.step;
    set_buffers(m, cores, std::max(free_sram(m.tile_m, m.tile_n) - m.column.step, m.column.step));
    const Bytes value = size_of(activation_type(a_.dtype));
    m.entry = queries * a_.qk_dim * size_of(a_.dtype);
    m.exit = queries * a_.v_dim * value;
    if (a_.backward) {
      // A tile keeps the gradients of its own side. Those of the other are added up in the cache.
      if (!chip_.caches.empty()) m.scattered = m.tile_n * a_.qk_dim * accumulator;
      // Five products read their operands from SRAM, and the scores' gradient and those sums pass
      // through it.
      const double operands =
          (padded + 2 * m.tile_n) * (a_.qk_dim + a_.v_dim) + padded * (2 * m.tile_n + a_.qk_dim);
      m.sram = std::max(operands * size_of(a_.dtype), engine_.systolic() ? 2.5 * m.sram : Bytes{}) +
               2 * m.scattered;
      m.entry += 2 * m.exit;  // The output and its gradient.
      m.exit =
          queries * a_.qk_dim * accumulator + m.column.unique / (a_.batch * a_.kv_heads * m.rows);
    }

    const double all_steps = a_.batch * a_.kv_heads * m.rows * m.steps;
    const Flops products = product_flops(a_) * (a_.backward ? 1.25 : 1);
    m.vector_flops = Flops{all_steps * instructions} + (engine_.on_lanes() ? products : Flops{});
    m.tensor_flops = engine_.on_lanes() ? Flops{} : products * engine_.energy_weight();
  }

  void try_mapping(Mapping m, double splits) {
    m.splits = splits;
    m.groups = a_.batch * a_.kv_heads * splits;
    m.steps /= splits;
    m.shortest_steps /= splits;
    m.longest_steps /= splits;
    const double per_core = std::max(1.0, m.tiles() / real(chip_.cores.count));
    if (!search_.promising(per_core *
                           (m.steps * std::max(m.tensor / m.duty, m.vector) + m.overhead)))
      return;
    if (splits > 1) m.partials = m.exit * (accumulator / size_of(activation_type(a_.dtype)));
    m.entry = m.entry / splits;
    m.exit = m.exit / splits;
    m.working_set = operand_bytes(m);
    search_.consider(m);
  }

  const KernelContext& context_;
  const Chip& chip_;
  const KernelLibrary& library_;
  const Attention& a_;
  ProductEngine engine_;
  MappingSearch search_;
  double group_;
  Bytes key_size_;       ///< One position's key and value.
  bool packed_ = false;  ///< The heads that share keys fill a block together.
};

}  // namespace

Mapping map_kernel(const KernelContext& context, const Attention& attention) {
  return AttentionMapper(context, attention).best();
}

}  // namespace ridgesim
