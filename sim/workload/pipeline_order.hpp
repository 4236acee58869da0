#pragma once

#include <cstdint>
#include <vector>

#include "workload/plan.hpp"

namespace ridgesim {

enum class TaskKind : std::uint8_t { forward, backward, weights };
constexpr auto names_of(TaskKind) { return words("forward", "backward", "weights"); }

/// One micro-batch's visit to one chunk of layers.
struct Task {
  std::uint32_t chunk = 0;
  std::uint32_t micro_batch = 0;
  TaskKind kind = TaskKind::forward;
  /// A round is the micro-batches that a stage runs through one chunk before it turns to the next.
  bool starts_round = true;
  bool ends_round = true;
};

/// The fixed order in which a stage runs its tasks.
std::vector<Task> stage_order(const Plan& plan, Count micro_batches, Count stage);

}  // namespace ridgesim
