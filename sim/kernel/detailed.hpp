#pragma once

#include "base/trace.hpp"
#include "kernel/kernel_time.hpp"

namespace ridgesim {

/// Times a mapping by simulating every step of every tile on its core, through caches that evict,
/// into the stacks' queues. Leaves the same parts to the caller as `time_fast`.
KernelTime time_detailed(const KernelContext& context, const Mapping& mapping, Trace* trace);

}  // namespace ridgesim
