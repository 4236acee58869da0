#pragma once

#include "workload/job.hpp"
#include "workload/model.hpp"

/// The types in which a job holds and multiplies each matrix. The job's own keys come first, then
/// the checkpoint's formats as far as the chip can compute in them, and then 16 bits.
namespace ridgesim {

/// What the chip offers.
struct OfferedTypes {
  DType half = DType::bf16;
  EnumMap<DType, bool> computes = {};

  /// Whether the products of a checkpoint that was made for this type can run in it.
  [[nodiscard]] bool runs(DType type) const;
  bool operator==(const OfferedTypes&) const = default;
};

/// What a job leaves to a quantised checkpoint.
struct CheckpointUse {
  bool weights = false;
  bool head = false;
  bool compute = false;

  bool operator==(const CheckpointUse&) const = default;
};

CheckpointUse checkpoint_use(const Model& model, const Job& job);

/// The types that stand for the whole job. Where products differ, `compute` is the narrowest.
Precision settle_precision(const Model& model, const Job& job, const OfferedTypes& offered);

/// The types that the checkpoint's products are meant to compute in, narrowest first.
std::vector<DType> checkpoint_computes(const Model& model);

struct MatrixTypes {
  DType weights = DType::bf16;
  double bits = 0;  ///< Of a weight with its scales; 0 for the type's.
  DType compute = DType::bf16;

  bool operator==(const MatrixTypes&) const = default;
};

MatrixTypes types_of(const Model& model, Matrix matrix, Count layer, const Precision& precision,
                     const CheckpointUse& use, const OfferedTypes& offered);

}  // namespace ridgesim
