#include "base/cancel.hpp"

#include <tbb/task_group.h>

#include <stdexcept>

namespace ridgesim {

void stop_if_cancelled() {
  if (tbb::is_current_task_group_canceling()) throw std::runtime_error("cancelled");
}

}  // namespace ridgesim
