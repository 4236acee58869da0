#pragma once

#include <cstdint>

#include "workload/workload.hpp"

namespace ridgesim {

enum class MemoryKind : std::uint8_t {
  weights,
  gradients,
  optimizer,
  activations,
  kv_cache,
  workspace,
  reserved,   ///< The runtime's own.
  allocator,  ///< Taken from the driver for tensors, and free between them.
  buffers,    ///< The collective library's.
  graphs,     ///< The pool in which captured graphs keep their tensors.
  unused      ///< What a server leaves alone by its rule, where that keeps a request out.
};
constexpr auto names_of(MemoryKind) {
  return words("weights", "gradients", "optimizer", "activations", "kv_cache", "workspace",
               "reserved", "allocator", "buffers", "graphs", "unused");
}
/// Of the fullest chip.
using Footprint = EnumMap<MemoryKind, Bytes>;

/// What a framework would report as allocated.
inline Bytes tensor_bytes(const Footprint& footprint) {
  Bytes total;
  for (const MemoryKind kind : all<MemoryKind>())
    total += kind < MemoryKind::reserved ? footprint[kind] : Bytes{};
  return total;
}

/// Without the towers and the prediction layers, which only some jobs load.
struct ModelSize {
  double parameters = 0;
  double active_parameters = 0;
  Bytes kv_per_token;        ///< In 16 bits, before any window.
  Bytes fixed_state;         ///< Of a sequence's recurrent layers.
  Bytes windowed_per_token;  ///< The part of `kv_per_token` that only a window of tokens keeps.
  Bytes stored;              ///< The weights in the checkpoint's formats.
  double vision_parameters = 0;
  double audio_parameters = 0;
  double prediction_parameters = 0;
};

ModelSize model_size(const Model& model);

/// The parameters in each matrix of each layer. The embedding and the head count with the first.
std::vector<EnumMap<Matrix, double>> matrix_sizes(const Model& model);

/// One of a workload's distinct blocks, for one sample or one token.
struct BlockSummary {
  std::string title;
  Count count = 0;
  bool layer = false;
  Count operators = 0;  ///< Without views.
  double parameters = 0;
  Bytes weights;  ///< In 16 bits, unless a list of operators gives other types.
  Flops flops;    ///< Of an imported graph's whole example.
};

std::vector<BlockSummary> block_summaries(const Workload& workload);

}  // namespace ridgesim
