#pragma once

#include <cstdint>

#include "workload/block.hpp"

namespace ridgesim {

enum class MemoryKind : std::uint8_t {
  weights,
  gradients,
  optimizer,
  activations,
  kv_cache,
  workspace,
  reserved
};
constexpr auto names_of(MemoryKind) {
  return words("weights", "gradients", "optimizer", "activations", "kv_cache", "workspace",
               "reserved");
}
/// Of the fullest chip.
using Footprint = EnumMap<MemoryKind, Bytes>;

/// Stops at the first stage that needs more than `enough`, when only the verdict matters.
Footprint training_footprint(const Sharding& sharding, const BlockLayout& layout,
                             const std::vector<Block>& blocks, Count micro_batches,
                             Bytes enough = Bytes{HUGE_VAL});

/// With `sequences` on each replica, at the given lengths.
Footprint inference_footprint(const Sharding& sharding, const BlockLayout& layout,
                              const std::vector<Block>& blocks, double sequences, double input_len,
                              double output_len);

/// What one sequence keeps in one block on one tensor rank: its cache, or a recurrent state.
Bytes sequence_state(const Model& model, const BlockKind& kind, Count tp, DType kv_dtype,
                     double input_len, double output_len);

struct ModelSize {
  double parameters = 0;
  double active_parameters = 0;
  Bytes kv_per_token;  ///< In 16 bits, before any window.
  Bytes fixed_state;   ///< Of a sequence's recurrent layers.
};

ModelSize model_size(const Model& model);

}  // namespace ridgesim
