#pragma once

#include <vector>

#include "base/operation.hpp"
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
std::vector<Count> chunk_layers(Count depth, const Plan& plan);

}  // namespace ridgesim
