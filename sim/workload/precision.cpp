#include "workload/precision.hpp"

#include <algorithm>

namespace ridgesim {
namespace {

bool is_table(Matrix matrix) { return matrix == Matrix::embedding || matrix == Matrix::head; }

/// Small or sensitive matrices stay in 16 bits when a job quantises the others.
MatrixTypes job_types(Matrix matrix, const Precision& p) {
  if (is_table(matrix))
    return {p.head, 0, bits(p.head) <= bits(p.compute) ? p.compute : p.activations};
  if (!belongs_to(matrix, Matrix::layers)) return {p.activations, 0, p.activations};
  return {belongs_to(matrix, Matrix::experts) ? p.expert_weights : p.weights, 0, p.compute};
}

}  // namespace

// fp4 has NVFP4's scales, which a chip that offers only MXFP4's cannot apply.
bool OfferedTypes::runs(DType type) const {
  return computes[type] &&
         (type != DType::fp4 || computes[DType::nvfp4] || !computes[DType::mxfp4]);
}

CheckpointUse checkpoint_use(const Model& model, const Job& job) {
  const bool frozen = !job.trains() || job.lora_rank > 0;
  const bool weights =
      frozen && model.quantised() && (!job.weight_dtype || job.weight_dtype == model.weight_dtype);
  if (!weights) return {};
  return {weights, !job.head_dtype, !job.dtype && !job.trains()};
}

std::vector<DType> checkpoint_computes(const Model& model) {
  std::vector<DType> types;
  const auto add = [&](const StoredFormat& format) {
    if (format.compute && std::ranges::count(types, *format.compute) == 0)
      types.push_back(*format.compute);
  };
  add(stored_format(model, model.experts > 0 ? Matrix::experts : Matrix::layers, 0));
  add(stored_format(model, Matrix::layers, 0));
  for (const auto& list : model.stored.values) {
    for (const auto& format : list.value()) add(format.value_or(StoredFormat{}));
  }
  std::ranges::stable_sort(types, {}, bits);
  return types;
}

Precision settle_precision(const Model& model, const Job& job, const OfferedTypes& offered) {
  const CheckpointUse use = checkpoint_use(model, job);
  Precision p;
  p.compute = job.dtype.value_or(offered.half);
  if (!job.dtype && !job.trains() && model.quantised()) {
    const std::vector<DType> wanted = checkpoint_computes(model);
    const auto first = std::ranges::find_if(wanted, [&](DType type) {
      return offered.runs(type) &&
             (use.weights || bits(type) >= bits(job.weight_dtype.value_or(type)));
    });
    if (first != wanted.end()) p.compute = *first;
  }
  p.activations = bits(p.compute) < 16 ? offered.half : p.compute;
  p.weights = p.expert_weights =
      job.weight_dtype.value_or(job.trains() || use.compute ? p.activations : p.compute);
  p.head = job.head_dtype.value_or(job.trains() || use.weights ? p.activations : p.weights);
  p.kv =
      job.kv_dtype.value_or(job.trains() ? p.activations : model.kv_dtype.value_or(p.activations));
  if (!use.weights) return p;

  // The middle layer is the least likely to have been left out.
  const Precision plain = p;
  const auto stored = [&](Matrix matrix) {
    return types_of(model, matrix, model.depth() / 2, plain, use, offered).weights;
  };
  p.expert_weights = stored(model.experts > 0 ? Matrix::experts_up : Matrix::mlp_up);
  p.weights = stored(model.experts > 0 ? Matrix::query : Matrix::mlp_up);
  p.head = stored(Matrix::head);
  return p;
}

MatrixTypes types_of(const Model& model, Matrix matrix, Count layer, const Precision& p,
                     const CheckpointUse& use, const OfferedTypes& offered) {
  if (!use.weights || (is_table(matrix) && !use.head)) {
    MatrixTypes types = job_types(matrix, p);
    if (use.compute && bits(types.compute) < bits(types.weights)) types.compute = p.activations;
    return types;
  }
  const StoredFormat format = stored_format(model, matrix, layer);
  MatrixTypes types{format.type.value_or(p.activations), format.bits, p.activations};
  if (use.compute) {
    if (format.compute && offered.runs(*format.compute)) types.compute = *format.compute;
  } else if (belongs_to(matrix, Matrix::layers)) {
    // A product cannot be narrower than its weights, so the job's type quantises them further.
    types.compute = p.compute;
    if (bits(p.compute) < bits(types.weights)) types = {p.compute, 0, p.compute};
  }
  return types;
}

}  // namespace ridgesim
