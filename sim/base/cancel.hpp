#pragma once

namespace ridgesim {

/// For long serial loops. Parallel ones stop by themselves when their task group is cancelled.
void stop_if_cancelled();

}  // namespace ridgesim
