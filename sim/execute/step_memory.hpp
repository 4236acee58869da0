#pragma once

#include "execute/step.hpp"
#include "workload/footprint.hpp"

namespace ridgesim {

struct StepMemory {
  Footprint chip;   ///< The fullest, at its fullest moment.
  Bytes offloaded;  ///< Layer inputs kept in the host's memory.
};

/// Exact if it is within `enough`; otherwise more than that.
StepMemory step_memory(const Simulator& simulator, const Program& program, const TimedBlocks& timed,
                       Bytes enough = Bytes{HUGE_VAL});

}  // namespace ridgesim
