#include "calibration/composite.hpp"

namespace ridgesim {

std::vector<NamedKernel> unfused_attention(const Attention& a) {
  const DType wide = activation_type(a.dtype);
  const double rows = a.q_len * a.heads / a.kv_heads;
  const double groups = a.batch * a.kv_heads;
  const Product scores{.m = rows,
                       .n = a.kv_len,
                       .k = a.qk_dim,
                       .batch = groups,
                       .dtype = a.dtype,
                       .weight_dtype = a.kv_dtype,
                       .output_dtype = wide};
  Product values = scores;
  values.n = a.v_dim;
  values.k = a.kv_len;
  std::vector<NamedKernel> kernels{
      {"attention_scores", scores},
      {"softmax", VectorOp{VectorKind::softmax, groups * rows, a.kv_len, wide, wide}}};
  kernels.push_back({"attention_values", values});
  return kernels;
}

Attention latent_attention(const LatentAttention& latent, Attention shape, bool absorbed) {
  shape.kv_heads = absorbed ? 1 : shape.heads;
  shape.qk_dim = real((absorbed ? latent.kv_rank : latent.nope_dim) + latent.rope_dim);
  shape.v_dim = real(absorbed ? latent.kv_rank : latent.v_dim);
  shape.values_in_keys = absorbed;
  if (!absorbed) shape.kv_dtype = shape.dtype;
  return shape;
}

VectorOp cache_write(const Attention& a, DType activations) {
  const double width = a.kv_heads * (a.qk_dim + (a.values_in_keys ? 0 : a.v_dim));
  return {VectorKind::copy, a.batch * a.q_len, width, activations, a.kv_dtype};
}

ExpertKernels expert_kernels(const ExpertLoad& load, const Fusion& fusion) {
  const DType wide = load.activations;
  ExpertKernels kernels;
  kernels.route.push_back({"top_k", VectorOp{VectorKind::softmax, load.tokens, load.experts,
                                             DType::fp32, DType::fp32}});
  // Without a fused kernel the sort is a histogram, a prefix sum and a scatter of indices.
  const NamedKernel sort{"sort",
                         VectorOp{VectorKind::copy, load.rows, 1, DType::fp32, DType::fp32}};
  kernels.route.insert(kernels.route.end(), fusion.routing ? 1 : 3, sort);
  kernels.route.push_back(
      {"permute", VectorOp{VectorKind::copy, load.rows, load.hidden, wide, wide}});
  kernels.up = {.m = load.rows / load.touched,
                .n = load.width * (load.gated ? 2 : 1),
                .k = load.hidden,
                .batch = load.touched,
                .dtype = load.dtype,
                .weight_dtype = load.weight_dtype,
                .output_dtype = wide,
                .grouped = true,
                .uneven = load.uneven,
                .warm_input = true};
  kernels.activation = {load.gated ? VectorKind::swiglu : VectorKind::gelu, load.rows, load.width,
                        wide, wide};
  kernels.down = kernels.up;
  kernels.down.n = load.hidden;
  kernels.down.k = load.width;
  // It reads every pair and writes every token, which moves as much as copying their mean.
  kernels.combine = {VectorKind::cast, (load.rows + load.tokens) / 2, load.hidden, wide, wide};
  return kernels;
}

}  // namespace ridgesim
