#pragma once

#include <optional>
#include <vector>

#include "base/error.hpp"
#include "base/operation.hpp"
#include "workload/job.hpp"
#include "workload/model.hpp"
#include "workload/plan.hpp"

namespace ridgesim {

/// Ranks that hold the same weights: those that shard their state, and the copies of that set.
struct Replicas {
  Group shards;
  Group copies;
  Group all;
};

/// The groups in which one rank takes part.
struct Groups {
  Group tensor;
  Group context;
  Group pipeline;
  Group expert;
  Group expert_tensor;
  Replicas dense;
  Replicas experts;
};

Groups groups_of(const Plan& plan);

/// Layers in each of the pp x vpp chunks. Chunk c runs on stage c mod pp.
std::vector<Count> chunk_layers(const Model& model, const Plan& plan);

/// Why a plan cannot work, if it cannot: which number must divide which.
std::optional<Problem> plan_problem(const Model& model, const Job& job, const Plan& plan,
                                    Count chips);

}  // namespace ridgesim
