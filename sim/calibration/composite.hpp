#pragma once

#include <vector>

#include "base/operation.hpp"
#include "base/stack_features.hpp"
#include "workload/model.hpp"

/// Operators that are several kernels. A query times them as its benchmark ran them.
namespace ridgesim {

/// The operator's FLOPs are those of `attention`; it stores the whole matrix of scores.
std::vector<NamedKernel> unfused_attention(const Attention& attention);

/// Latent attention as a fused kernel. Prefill expands each head's keys and values; decode absorbs
/// that projection into the queries, and so attends to one shared head.
Attention latent_attention(const LatentAttention& latent, Attention shape, bool absorbed);

/// Appends the new keys and values to the cache.
VectorOp cache_write(const Attention& attention, DType activations);

/// One chip's routed experts.
struct ExpertLoad {
  double tokens = 1;   ///< Routed and combined on this chip.
  double rows = 1;     ///< Token-expert pairs computed on this chip.
  double touched = 1;  ///< Its experts that have any.
  bool uneven = true;
  double experts = 1;  ///< In the whole layer.
  double hidden = 1;
  double width = 1;
  bool gated = true;
  DType dtype = DType::bf16;
  DType weight_dtype = DType::bf16;
  DType activations = DType::bf16;
};

struct ExpertKernels {
  std::vector<NamedKernel> route;
  Product up;
  VectorOp activation;
  Product down;
  VectorOp combine;
};

ExpertKernels expert_kernels(const ExpertLoad& load, const Fusion& fusion);

}  // namespace ridgesim
