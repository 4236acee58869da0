#pragma once

#include <tbb/task_group.h>

#include <stdexcept>

namespace ridgesim {

/// For long serial loops. Parallel ones stop by themselves when their task group is cancelled.
inline void stop_if_cancelled() {
  if (tbb::is_current_task_group_canceling()) throw std::runtime_error("cancelled");
}

}  // namespace ridgesim
